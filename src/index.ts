import { audit as auditScenario } from './analysis/audit/audit.ts';
import { check as checkScenarios } from './analysis/check.ts';
import { explain as explainScenario } from './analysis/explain.ts';
import { withResultsOfLog } from './analysis/gm/carried.ts';
import { habitRisk, type PartyRiskResult, type RiskResult } from './analysis/gm/habit-risk.ts';
import { type RollsResult, rollLog } from './analysis/gm/rolls.ts';
import { sizedForPrecision } from './analysis/precision-size.ts';
import { type RiskQuestion, withQuestionTitle } from './analysis/question.ts';
import { run as runScenario } from './analysis/run.ts';
import { type SweepOptions, sweep as sweepScenario } from './analysis/sweep.ts';
import { type TuneOptions, tune as tuneScenario } from './analysis/tune.ts';
import { Engine } from './engine/engine.ts';
import { DiskFiles } from './node/files.ts';
import { executorOf } from './node/lanes.ts';
import { type HabitQuestion, openHabit } from './node/open-habit.ts';
import { namesIn, openQuestion, type Tables } from './node/open-question.ts';
import { openScenario, withChanges } from './node/open-scenario.ts';
import { refuseUnlessNew, saveFirstMatch } from './node/save-scenario.ts';
import { freshSeed } from './node/seed.ts';
import { Threads } from './node/threads.ts';
import { assemble } from './scenario/load.ts';

export type { AuditResult } from './analysis/audit/audit.ts';
export type { CheckResult } from './analysis/check.ts';
export type { ExplainResult } from './analysis/explain.ts';
export type { PartyRiskResult, RiskResult } from './analysis/gm/habit-risk.ts';
export type { RollsResult } from './analysis/gm/rolls.ts';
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
  const opened =
    typeof source === 'string'
      ? openScenario(source, files, options)
      : assemble('scenario', { data: structuredClone(source), places: { value: { source: 'scenario' } } }, files);
  return withResultsOfLog(withChanges(opened, options));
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

/** `under` is a share from 0 to 1. */
type Asked = { under?: number; who?: string };

/** The risk of a steady habit: for one character, for each of a `party`, or for those of a log or scenario in `file`. */
export function risk(question: RiskQuestion & Asked & { party?: undefined }): Promise<RiskResult>;
export function risk(question: HabitQuestion & Asked & { party: string }): Promise<PartyRiskResult>;
export function risk(
  question: HabitQuestion & Asked & Tables & { file?: Source },
): Promise<RiskResult | PartyRiskResult>;
export function risk(question: HabitQuestion & Asked & Tables & { file?: Source }) {
  const { file, under, who, take, party } = question;
  const isForParty = party !== undefined;
  return withEngine({}, (engine) => {
    const files = new DiskFiles();
    if (file === undefined)
      return habitRisk(withQuestionTitle(openHabit(question, files)), engine, { under, who, isForParty });
    return habitRisk(withChanges(openQuestion(file, question, files), {}), engine, {
      ...question,
      take: namesIn(take),
      isForParty,
    });
  });
}

/** The roll for each dose in a log, or in the log of a scenario. With `roll`, the open ones are made. */
export async function rolls(
  source: Source,
  options: Omit<Options, 'force'> & Tables & { who?: string; roll?: boolean } = {},
): Promise<RollsResult> {
  const { who, roll, take, seed = roll ? freshSeed() : undefined } = options;
  const opened = openQuestion(source, options, new DiskFiles(), { keepsFuture: true });
  return rollLog(withChanges(opened, { ...options, seed }), { who, roll, take: namesIn(take) }).result;
}
