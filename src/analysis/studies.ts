import { costToRead, SideRun } from '../engine/side-run.ts';
import type { Data } from '../input/data.ts';
import type { Study } from '../models/model.ts';
import { withOverrides } from '../scenario/overrides.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Curve } from '../tally/curve.ts';
import type { Estimates } from '../tally/estimate.ts';
import type { Budget } from '../text/budget.ts';
import { sum } from '../text/numbers.ts';
import { figure, plural } from '../text/wording.ts';
import { bare, compile } from './header.ts';

export interface StudyResult {
  section: string;
  title: string;
  /** Undefined if the budget did not run to it. */
  curve?: Curve;
  verdict?: string;
  /** The size of the sample behind each figure, or 0 if they are exact. */
  characters?: number;
}

/** Lets other things happen between steps, such as a slider's next move. */
export type Pause = () => Promise<void>;

const FEWEST_CHARACTERS = 20;
const MOST_CHARACTERS = 2000;
/** A study's runs cost more or less than the scenario as written. */
const MARGIN = 1.15;
/** The part of a study's budget that may go on exact values. The rest must do for sampling, if they are out of reach. */
const FOR_SOLVING = 0.5;
/** The most of the whole budget that may go on finding what a run costs. */
const FOR_TRYING = 0.15;

/**
 * The comparisons that each section wants in a report. They share the budget by their numbers of runs. Where that would
 * leave each too little to begin, some get enough and the others go without.
 */
export async function runStudies(scenario: Scenario, budget: Budget, pause: Pause): Promise<StudyResult[]> {
  const { parts, settings } = compile(scenario);
  const studies = parts.flatMap(({ section, model, life }) =>
    (model.studies?.(life) ?? []).map((study) => ({ section, study })),
  );
  const leastForRun = studies.length > 1 ? MARGIN * leastCostOf(bare(scenario.data), budget) : 0;
  const results: StudyResult[] = [];
  const waiting = studies.toSorted((a, b) => Number(!a.study.isOfAssumption) - Number(!b.study.isOfAssumption));
  while (waiting.length > 0) {
    const forRun = Math.max(leastForRun, budget.left / sum(waiting.map(({ study }) => study.runs.length)));
    const next = waiting.find(({ study }) => study.runs.length * leastForRun <= budget.left) ?? waiting[0];
    waiting.splice(waiting.indexOf(next), 1);
    const [{ section, study }, at] = [next, studies.indexOf(next)];
    const part = forRun * study.runs.length;
    const found = await budget.lend(part, (own) => compare(bare(scenario.data), study, own, pause));
    const { title } = study;
    if (found === undefined) results[at] = { section, title };
    else {
      const curve = study.chart(found.estimates);
      const note = `${curve.note} ${methodOf(found.characters, settings.characters)}`;
      const verdict = study.verdict?.(found.estimates);
      results[at] = { section, title, curve: { ...curve, title, note }, verdict, characters: found.characters };
    }
  }
  return results;
}

/** What a run of the fewest characters costs. It is found by trying, since most of it can go on first decisions. */
function leastCostOf(data: Data, budget: Budget): number {
  const before = budget.left;
  budget.attempt(() => new SideRun(data).live(0, FEWEST_CHARACTERS), FOR_TRYING * before);
  return before - budget.left;
}

function methodOf(characters: number, inRun: number): string {
  if (characters === 0) return 'The values are exact.';
  const thinner = characters < inRun ? ` (not the run's ${figure(inRun)}, to keep the report quick)` : '';
  return `Each figure comes from ${plural(characters, 'character')}${thinner}, and has its 95% interval.`;
}

/** With no characters, the estimates are exact. */
async function compare(
  data: Data,
  { runs: sets, metrics }: Study,
  budget: Budget,
  pause: Pause,
): Promise<{ estimates: Estimates[]; characters: number } | undefined> {
  /** One step for each item, with an even part of the work. The first to go over shows that the rest would too. */
  async function each<Item, Result>(items: Item[], work: number, step: (item: Item) => Result | undefined) {
    const [results, floor] = [[] as Result[], budget.left - work];
    for (const item of items) {
      await pause();
      const even = (budget.left - floor) / (items.length - results.length);
      // Runs differ in cost, so one may take twice its part.
      const result = budget.attempt(() => step(item), Math.min(2 * even, budget.left - floor));
      if (result === undefined) return undefined;
      results.push(result);
    }
    return results;
  }

  if (sets.length * costToRead(data) > budget.left) return undefined;
  const runs = await each(sets, budget.left, (set) => new SideRun(withOverrides(data, set)));
  if (runs === undefined) return undefined;
  const isExact = await each(runs, FOR_SOLVING * budget.left, (run) => run.solve(metrics) || undefined);
  const characters = await sampleInRounds(isExact ? 0 : runs[0].characters, budget, async (first, count) => {
    const round = await each(runs, budget.left, (run) => run.live(first, count));
    if (round) for (const [at, run] of runs.entries()) run.keep(round[at]);
    return round !== undefined;
  });
  return isExact || characters > 0 ? { estimates: runs.map((run) => run.metrics), characters } : undefined;
}

/** Each round at most doubles the sample, and is sized by what the last one cost. Returns the sample's size. */
export async function sampleInRounds(
  most: number,
  budget: Budget,
  live: (first: number, count: number) => Promise<boolean>,
): Promise<number> {
  const wanted = Math.min(most, MOST_CHARACTERS);
  let characters = 0;
  for (let count = Math.min(wanted, FEWEST_CHARACTERS); count > 0; ) {
    const before = budget.left;
    if (!(await live(characters, count))) break;
    characters += count;
    const affordable = Math.floor((count * budget.left) / (before - budget.left) / 10) * 10;
    count = Math.min(characters, affordable, wanted - characters);
  }
  return characters;
}
