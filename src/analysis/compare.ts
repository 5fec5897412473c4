import { differencesOf, measuresOf } from '../engine/differences.ts';
import { type Engine, metricsOf } from '../engine/engine.ts';
import { simulationsFor } from '../engine/job.ts';
import { type Change, changesBetween } from '../scenario/changes.ts';
import { type Scenario, variantsOf } from '../scenario/scenario.ts';
import type { Estimates } from '../tally/estimate.ts';
import type { Measure } from '../tally/measure.ts';
import { fold } from '../text/names.ts';
import { sum } from '../text/numbers.ts';
import { plural } from '../text/wording.ts';
import { bare, compile, type Header, headerNamingAssumed } from './header.ts';
import { largestEffects, verdictOn } from './verdict.ts';

export interface Comparison {
  verdict: string;
  before: Estimates;
  after: Estimates;
  /** New minus old, with paired intervals, for each metric that both have. */
  differences: Estimates;
  /** The metrics that changed by more than luck would, the largest change first. */
  effects: string[];
  only_old: string[];
  only_new: string[];
}

/** Its header is the new scenario's, with the old one's caveats and warnings added. */
export interface CompareResult extends Header, Comparison {
  files: { old: string; new: string };
  changes: Change[];
  measures: Measure[];
  /** The variants that both have. */
  variants?: Record<string, Comparison>;
}

/** Runs two scenarios on the new one's dice. */
export async function compare(old: Scenario, now: Scenario, engine: Engine): Promise<CompareResult> {
  const [oldHeader, header] = [old, now].map(headerNamingAssumed);
  const oldVariants = new Map(variantsOf(old).map(({ name, scenario }) => [fold(name), scenario]));
  const shared = variantsOf(now).flatMap(({ name, scenario }) => {
    const twin = oldVariants.get(fold(name));
    return twin ? [{ name, pair: [twin, scenario] }] : [];
  });
  const everyOne = [old, now, ...shared.flatMap(({ pair }) => pair)];
  engine.refuseIfTooMuch(header.characters * sum(everyOne.map((one) => compile(one).work)));

  const measures: Measure[][] = [];
  async function run(pair: Scenario[]): Promise<Comparison & { characters: number }> {
    const scenarios = pair.map(({ data }) => ({ ...bare(data), seed: header.seed, characters: header.characters }));
    const populations = simulationsFor(scenarios.map((data) => JSON.stringify(data)));
    const totals = await engine.run(scenarios, header.characters, undefined, true);
    const [before, after] = populations.map((population, at) => metricsOf(population, totals, at));
    const own = measuresOf(populations);
    measures.push(own);
    const all = differencesOf(populations, totals, 1);
    return { ...comparisonOf(own, before, after, all), characters: totals.tallies[1].characters };
  }
  const base = await run([old, now]);
  const variants: Record<string, Comparison> = {};
  for (const { name, pair } of shared) {
    const { characters: _characters, ...comparison } = await run(pair);
    variants[name] = comparison;
  }

  const files = { old: old.places.value.source, new: now.places.value.source };
  const ofBoth = (kind: 'caveats' | 'warnings') => [
    ...header[kind].map((note) => (oldHeader[kind].includes(note) ? note : `In the new one: ${note}`)),
    ...oldHeader[kind].filter((note) => !header[kind].includes(note)).map((note) => `In the old one: ${note}`),
  ];
  const hasOwnDice = oldHeader.seed !== header.seed || oldHeader.characters !== header.characters;
  const dice = `To give both the same dice, the old one is run as the new: ${plural(header.characters, 'character')}, seed ${header.seed}.`;
  return {
    ...header,
    caveats: [...(hasOwnDice ? [dice] : []), ...ofBoth('caveats')],
    warnings: ofBoth('warnings'),
    files,
    changes: changesBetween(old.data, now.data),
    ...base,
    measures: [...new Map(measures.flat().map((measure) => [measure.name, measure])).values()],
    variants: shared.length > 0 ? variants : undefined,
  };
}

function comparisonOf(measures: Measure[], before: Estimates, after: Estimates, all: Estimates): Comparison {
  const differences = Object.fromEntries(Object.entries(all).filter(([name]) => before[name] && after[name]));
  return {
    verdict: verdictOn(measures, before, after, differences),
    before,
    after,
    differences,
    effects: largestEffects(measures, before, after, differences).map(({ name }) => name),
    only_old: Object.keys(before).filter((name) => !after[name]),
    only_new: Object.keys(after).filter((name) => !before[name]),
  };
}
