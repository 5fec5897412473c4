import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { RunResult } from '../analysis/run.ts';
import type { Engine } from '../engine/engine.ts';
import { controlsOf } from '../report/controls.ts';
import type { Live } from '../report/embedded.ts';
import { extrasOf } from '../report/extras.ts';
import { documentOf } from '../report/html/document.ts';
import { curvesOf } from '../report/html/results.ts';
import type { Page } from '../report/page.ts';
import { runPage } from '../report/pages/run.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Threads } from './threads.ts';

type Drawings = Map<string, string>;

const asset = (name: string) => readFileSync(new URL(`./browser/${name}`, import.meta.url), 'utf8');

/** Adds the drawings of those charts of a page that have none yet. */
async function draw(page: Page, { painter }: Threads, drawings: Drawings = new Map()): Promise<Drawings> {
  const curves = curvesOf(page).filter(({ id }) => !drawings.has(id));
  if (curves.length === 0) return drawings;
  const drawn = await (painter?.run(curves) ?? (await import('./painter.ts')).default(curves));
  for (const [at, { id }] of curves.entries()) drawings.set(id, drawn[at]);
  return drawings;
}

export async function reportOf(
  page: Page,
  threads: Threads,
  { drawings, ...options }: { command?: string; live?: Live; drawings?: Drawings } = {},
): Promise<string> {
  const assets = { style: asset('style.css'), page: asset('main.js'), engine: asset('worker.js') };
  return documentOf(page, await draw(page, threads, drawings), assets, options);
}

export async function runReportOf(
  scenario: Scenario,
  result: RunResult,
  engine: Engine,
  threads: Threads,
  { command, isStatic }: { command?: string; isStatic?: boolean },
): Promise<string> {
  const { name, data, notes, assumed } = scenario;
  // The run's own charts go to the painter first, and are drawn while the side comparisons are worked out.
  const [drawings, extras] = await Promise.all([
    draw(runPage(name, result), threads),
    setImmediate().then(() => extrasOf(scenario, engine)),
  ]);
  // A run for precision chose its own size, and the page must repeat that size.
  const portable = {
    name,
    data: { ...data, ...(result.precision ? { characters: result.characters } : {}) },
    notes,
    assumed,
  };
  return reportOf(runPage(name, result, extras), threads, {
    command,
    drawings,
    live: isStatic ? undefined : { scenario: portable, controls: controlsOf(scenario), extras },
  });
}
