import { readFileSync } from 'node:fs';
import type { RunResult } from '../analysis/run.ts';
import type { Engine } from '../engine/engine.ts';
import { controlsOf } from '../report/controls.ts';
import type { Live } from '../report/embedded.ts';
import { extrasOf } from '../report/extras.ts';
import { documentOf } from '../report/html/document.ts';
import type { Page } from '../report/page.ts';
import { runPage } from '../report/pages/run.ts';
import type { Scenario } from '../scenario/scenario.ts';

// This module brings in the charting libraries, so import it only when a report is wanted.

const asset = (name: string) => readFileSync(new URL(`./browser/${name}`, import.meta.url), 'utf8');

export function reportOf(page: Page, options: { command?: string; live?: Live } = {}): Promise<string> {
  return documentOf(page, { style: asset('style.css'), page: asset('main.js'), engine: asset('worker.js') }, options);
}

export async function runReportOf(
  scenario: Scenario,
  result: RunResult,
  engine: Engine,
  { command, isStatic }: { command?: string; isStatic?: boolean },
): Promise<string> {
  const { name, data, notes, assumed } = scenario;
  const extras = await extrasOf(scenario, engine);
  // A run for precision chose its own size, and the page must repeat that size.
  const portable = {
    name,
    data: { ...data, ...(result.precision ? { characters: result.characters } : {}) },
    notes,
    assumed,
  };
  return reportOf(runPage(name, result, extras), {
    command,
    live: isStatic ? undefined : { scenario: portable, controls: controlsOf(scenario), extras },
  });
}
