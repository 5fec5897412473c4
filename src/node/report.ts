import { readFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { RunResult } from '../analysis/run.ts';
import type { Engine } from '../engine/engine.ts';
import { controlsOf } from '../report/controls.ts';
import type { Live } from '../report/embedded.ts';
import { extrasOf } from '../report/extras.ts';
import { documentOf } from '../report/html/document.ts';
import { curvesOf, isCharted, type Page } from '../report/page.ts';
import { runPage } from '../report/pages/run.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Curve } from '../tally/curve.ts';
import type { Threads } from './threads.ts';

type Drawings = Map<string, string>;

const asset = (name: string) => readFileSync(new URL(`./browser/${name}`, import.meta.url), 'utf8');

async function draw(curves: Curve[], { painter }: Threads): Promise<Drawings> {
  if (curves.length === 0) return new Map();
  const drawn = await (painter?.run({ curves }) ?? (await import('./painter.ts')).default({ curves }));
  return new Map(curves.map(({ id }, at) => [id, drawn[at]]));
}

export async function reportOf(
  page: Page,
  threads: Threads,
  { drawings, ...options }: { command?: string; live?: Live; drawings?: Drawings } = {},
): Promise<string> {
  const notices = asset(options.live ? 'live-notices.txt' : 'static-notices.txt');
  const assets = { style: asset('style.css'), page: asset('main.js'), engine: asset('worker.js'), notices };
  return documentOf(page, drawings ?? (await draw(curvesOf(page), threads)), assets, options);
}

export async function runReportOf(
  scenario: Scenario,
  result: RunResult,
  engine: Engine,
  threads: Threads,
  { command, isStatic }: { command?: string; isStatic?: boolean },
): Promise<string> {
  const { name, data, notes, assumed } = scenario;
  // Charts go to the painter as soon as they are known, and are drawn while the rest is worked out.
  const underway: Promise<Drawings>[] = [];
  async function send(curves: Curve[]): Promise<void> {
    const drawings = draw(curves.filter(isCharted), threads);
    // A failure is reported below, and must not count as unhandled until then.
    drawings.catch(() => {});
    underway.push(drawings);
    await setImmediate();
  }
  await send(curvesOf(runPage(name, result)));
  const extras = await extrasOf(scenario, engine, (curve) => send([curve]));
  // A run for precision chose its own size, and the page must repeat that size.
  const portable = {
    name,
    data: { ...data, ...(result.precision ? { characters: result.characters } : {}) },
    notes,
    assumed,
  };
  return reportOf(runPage(name, result, extras), threads, {
    command,
    drawings: new Map((await Promise.all(underway)).flatMap((drawings) => [...drawings])),
    live: isStatic ? undefined : { scenario: portable, controls: controlsOf(scenario), extras },
  });
}
