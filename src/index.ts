import { audit as auditScenario } from './analysis/audit/audit.ts';
import { check as checkScenarios } from './analysis/check.ts';
import { explain as explainScenario } from './analysis/explain.ts';
import { sizedForPrecision } from './analysis/precision-size.ts';
import { questionLayer, type RiskQuestion } from './analysis/question.ts';
import { previewRisk } from './analysis/risk.ts';
import { run as runScenario } from './analysis/run.ts';
import { type SweepOptions, sweep as sweepScenario } from './analysis/sweep.ts';
import { type TuneOptions, tune as tuneScenario } from './analysis/tune.ts';
import { Engine } from './engine/engine.ts';
import { DiskFiles } from './node/files.ts';
import { executorOf } from './node/lanes.ts';
import { openScenario, withChanges } from './node/open-scenario.ts';
import { refuseUnlessNew, saveFirstMatch } from './node/save-scenario.ts';
import { Threads } from './node/threads.ts';
import { assemble } from './scenario/load.ts';

export type { AuditResult } from './analysis/audit/audit.ts';
export type { CheckResult } from './analysis/check.ts';
export type { ExplainResult } from './analysis/explain.ts';
export type { RiskResult } from './analysis/risk.ts';
export type { RunResult } from './analysis/run.ts';
export type { SweepResult } from './analysis/sweep.ts';
export type { TuneResult } from './analysis/tune.ts';
export { InputError } from './text/problems.ts';

/** The path of a scenario or a GCS sheet, or a scenario as plain data. */
export type Source = string | Record<string, unknown>;

/** The command line's shared flags. */
export interface Options {
  characters?: number;
  seed?: string | number;
  /** Values by path, as `--set` takes them. */
  set?: Record<string, unknown>;
  threads?: number;
  /** GCS spell libraries, for a source that is a file. */
  library?: string[];
  /** Run a job that is over the limit of work. */
  force?: boolean;
}

function open(source: Source, options: Options) {
  const files = new DiskFiles();
  if (typeof source === 'string') return withChanges(openScenario(source, files, options), options);
  return withChanges(
    assemble('scenario', { data: structuredClone(source), places: { value: { source: 'scenario' } } }, files),
    options,
  );
}

async function withEngine<Result>(
  { threads: count, force }: Options,
  job: (engine: Engine, threads: Threads) => Promise<Result> | Result,
): Promise<Result> {
  const threads = new Threads(count);
  try {
    return await job(new Engine({ executor: executorOf(threads), force }), threads);
  } finally {
    await threads.close();
  }
}

/** Simulates a scenario and its variants. Each function here gives what its command prints with `--format json`. */
export function run(source: Source, options: Options & { precision?: number } = {}) {
  const { precision, characters, ...rest } = options;
  return withEngine(options, (engine) => {
    if (precision === undefined) return runScenario(open(source, options), engine);
    const { scenario, fewest } = sizedForPrecision(open(source, rest), characters);
    return runScenario(scenario, engine, { precision, fewest });
  });
}

/** Simulates a scenario, and gives its report as HTML. */
export function report(source: Source, options: Options & { static?: boolean } = {}): Promise<string> {
  return withEngine(options, async (engine, threads) => {
    const scenario = open(source, options);
    const { runReportOf } = await import('./node/report.ts');
    return runReportOf(scenario, await runScenario(scenario, engine), threads, { isStatic: options.static });
  });
}

export function sweep(source: Source, options: Options & SweepOptions) {
  return withEngine(options, (engine) => sweepScenario(open(source, options), engine, options));
}

/** `save` names a new file for the first match, if there is one. */
export function tune(source: Source, options: Options & TuneOptions & { save?: string }) {
  return withEngine(options, async (engine) => {
    const scenario = open(source, options);
    if (options.save !== undefined) refuseUnlessNew(options.save);
    const result = await tuneScenario(scenario, engine, options);
    if (options.save !== undefined) saveFirstMatch(scenario, result, options.save);
    return result;
  });
}

export function audit(source: Source, options: Options = {}) {
  return withEngine(options, (engine) => auditScenario(open(source, options), engine));
}

export function check(sources: Source[], options: Options = {}) {
  return withEngine(options, (engine) =>
    checkScenarios(
      sources.map((source) => open(source, options)),
      engine,
    ),
  );
}

export function explain(
  source: Source,
  options: Options & { character?: number | 'worst' | 'median' | 'best'; metric?: string } = {},
) {
  return withEngine(options, (engine) =>
    explainScenario(open(source, options), options.character ?? 1, engine, options.metric),
  );
}

/** The exact risk of one substance, taken at a steady interval. */
export function risk(question: RiskQuestion) {
  return withEngine({}, (engine) => previewRisk(assemble('risk', questionLayer(question), new DiskFiles()), engine));
}
