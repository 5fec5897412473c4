import type { Engine } from '../engine/engine.ts';
import { RunFault } from '../engine/run-fault.ts';
import { Simulation } from '../engine/simulation.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { binOf, Histogram } from '../tally/histogram.ts';
import type { Measure } from '../tally/measure.ts';
import type { Metric } from '../tally/metric.ts';
import { tidy } from '../text/numbers.ts';
import { InputError, type Problem } from '../text/problems.ts';
import { figure } from '../text/wording.ts';
import type { Happening } from '../world/world.ts';
import { placedIn } from './faults.ts';
import { compile, type Header, headerNamingAssumed } from './header.ts';
import { findMeasure } from './targets.ts';

export const PICKS = ['worst', 'median', 'best'] as const;
export type Pick = (typeof PICKS)[number];

/** One character's life. */
export interface Story {
  /** Counted from 1. */
  character: number;
  /** How the character was chosen, if not by number. */
  picked?: { as: Pick; metric: string; among: number };
  events: Happening[];
  totals: Record<string, number>;
  /** What stopped the life, if a rule met a fault. There are then no totals. */
  fault?: Problem;
}

export interface ExplainResult extends Header, Story {
  measures: Measure[];
}

export function explain(scenario: Scenario, character: number | Pick, engine: Engine, metric?: string): ExplainResult {
  const header = headerNamingAssumed(scenario);
  if (typeof character !== 'number') engine.refuseIfTooMuch(header.characters * compile(scenario).work);
  if (
    typeof character === 'number' &&
    !(Number.isInteger(character) && character >= 1 && character <= header.characters)
  ) {
    throw new InputError(
      `There is no character ${character}: this run has characters 1 to ${figure(header.characters)}.`,
    );
  }
  const story =
    typeof character === 'number'
      ? storyOf(scenario, character, true)
      : pickStories(scenario, [character], header.characters, { metricName: metric })[0];
  return { ...header, ...story, measures: compile(scenario).measures };
}

/** The same code runs as in the batch, with someone listening. */
function storyOf(scenario: Scenario, character: number, showsFault = false): Story {
  const story: Happening[] = [];
  const simulation = new Simulation(scenario.data, { story });
  let fault: Problem | undefined;
  try {
    simulation.live(character - 1);
  } catch (error) {
    if (!(showsFault && error instanceof RunFault)) throw error;
    fault = placedIn(scenario, error.problems[0]);
  }
  const metrics = fault ? [] : simulation.world.ledger.metrics;
  const totals = metrics.map(({ measure, value }) => [measure.name, tidy(value)]);
  // A dose is told when its mix closes and a cure when it next matters, so the telling runs a little behind.
  const events = story.map((event) => ({ ...event, time: Math.max(0, event.time) })).sort((a, b) => a.time - b.time);
  return { character, events, totals: Object.fromEntries(totals), fault };
}

/** Finds the characters who stand at the ends and the middle of a metric, among the first so many. */
export function pickStories(
  scenario: Scenario,
  picks: Pick[],
  among: number,
  { metricName, simulation = compile(scenario) }: { metricName?: string; simulation?: Simulation },
): Story[] {
  const { metrics } = simulation.world.ledger;
  const measure =
    metricName === undefined
      ? simulation.measures.find(({ isHeadline }) => isHeadline)
      : findMeasure(simulation.measures, metricName);
  const chief = metrics.find((metric) => metric.measure === measure) as Metric;
  // Among characters who tie, the other metrics say who fared worse.
  const ranking = [chief, ...metrics.filter((metric) => metric.measure.worse && !metric.measure.isDetail)];
  const compare = (a: number[], b: number[]) => a.map((value, at) => value - b[at]).find((gap) => gap !== 0) ?? 0;
  const spread = new Histogram();
  const firstWith = new Map<number, number>();
  let worst = { character: 0, harm: ranking.map(() => -Infinity) };
  let best = { character: 0, harm: ranking.map(() => Infinity) };
  for (let character = 1; character <= among; character++) {
    simulation.live(character - 1);
    const harm = ranking.map(({ value, measure: { worse } }) => (worse === 'lower' ? -value : value));
    if (compare(harm, worst.harm) > 0) worst = { character, harm };
    if (compare(harm, best.harm) < 0) best = { character, harm };
    spread.add(chief.value);
    if (!firstWith.has(binOf(chief.value))) firstWith.set(binOf(chief.value), character);
  }
  const characters = {
    worst: worst.character,
    best: best.character,
    median: firstWith.get(spread.percentile(0.5)) ?? 1,
  };
  return picks.map((as) => ({
    ...storyOf(scenario, characters[as]),
    picked: { as, metric: chief.measure.name, among },
  }));
}
