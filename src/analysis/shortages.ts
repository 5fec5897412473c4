import { mergeTotals, type Totals, workOn } from '../engine/job.ts';
import type { Population } from '../engine/population.ts';
import { compileAfresh } from '../engine/side-run.ts';
import type { Overrides } from '../input/data.ts';
import type { Stake } from '../models/leads.ts';
import { withOverrides } from '../scenario/overrides.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { differenceOf, type Estimate } from '../tally/estimate.ts';
import type { Measure } from '../tally/measure.ts';
import { type Budget, charge } from '../text/budget.ts';
import { sum } from '../text/numbers.ts';
import { DAY } from '../text/times.ts';
import { bare, compile } from './header.ts';
import { type Pause, sampleInRounds } from './studies.ts';
import { isDetectable } from './verdict.ts';

/** A figure this small is not made large by doubling. */
const LEAST_SCALE = 0.25;
/** A change under this part of its whole is no cost to speak of. */
const LEAST_HARM = 0.002;
const MOST_WEIGHED = 12;
/** Each character is compared with themselves, so these are enough, and leave time for the other comparisons. */
const MOST_ROUNDS = 500;

export interface Cost {
  measure: Measure;
  /** With the hardship, minus without it. */
  change: Estimate;
  /** The part of what was planned, or of the larger figure, that it takes. 0 unless it is clearly for the worse. */
  harm: number;
}

export interface Hardship {
  name: string;
  /** Distance from trade is no shortage, but it is weighed beside them, since it can matter more. */
  isDistance: boolean;
  costs: Cost[];
  /** The worst harm in each section, summed. */
  harm: number;
}

export interface ShortageRanking {
  /** The costliest first. None, if the budget did not run to them. */
  hardships: Hardship[];
  characters: number;
  unweighed: number;
}

/** Lifts each shortage in turn, on the same dice. Undefined if the scenario has none. */
export async function rankShortages(scenario: Scenario, budget: Budget, pause: Pause) {
  const population = compile(scenario);
  const { shortages, remoteness } = population.world.market;
  if (shortages.length === 0) return undefined;
  const lifted: { name: string; set: Overrides }[] = shortages.slice(0, MOST_WEIGHED).map(({ label }, at) => ({
    name: shortages.some((other, index) => other.label === label && index !== at) ? `${label} (${at + 1})` : label,
    set: { [`market.shortages.${at}.supply`]: 1, [`market.shortages.${at}.price_factor`]: 1 },
  }));
  const weighed = lifted.length;
  if (remoteness.visit_every > DAY || remoteness.supply < 1 || remoteness.price_factor > 1) {
    const set = { 'market.visit_every': '1 day', 'market.supply': 1, 'market.price_factor': 1 };
    lifted.push({ name: 'distance from trade', set });
  }
  const ranking: ShortageRanking = { hardships: [], characters: 0, unweighed: shortages.length - weighed };
  const sets = [{}, ...lifted.map(({ set }) => set)];
  const sides = budget.attempt(() => sets.map((set) => compileAfresh(withOverrides(bare(scenario.data), set))));
  if (sides === undefined) return ranking;
  let totals: Totals | undefined;
  const rounds = await sampleInRounds(
    Math.min(MOST_ROUNDS, population.roundsFor(population.settings.characters)),
    budget,
    async (first, count) => {
      await pause();
      const more = budget.attempt(() => {
        charge(count * sum(sides.map(({ cost, size }) => cost * size)));
        return workOn(sides, { first, count, isBrief: true });
      });
      if (more) totals = totals ? mergeTotals(totals, more) : more;
      return more !== undefined;
    },
  );
  if (totals === undefined) return ranking;
  const stakes = stakesOf(population);
  for (const [at, { name }] of lifted.entries()) {
    const costs = stakes.map((stake) => costOf(stake, sides, totals as Totals, at + 1));
    ranking.hardships.push({ name, isDistance: at >= weighed, costs, harm: harmOf(costs) });
  }
  ranking.hardships.sort((a, b) => b.harm - a.harm);
  return { ...ranking, characters: rounds * population.size };
}

function stakesOf({ parts, measures }: Population): Stake[] {
  const isTold = ({ metric }: Stake) => measures.some((one) => one.name === metric && one.isHeadline && one.worse);
  return [...parts.flatMap(({ model, life }) => model.leads?.(life).stakes ?? []), { metric: 'market.spent' }].filter(
    isTold,
  );
}

function costOf({ metric, outOf }: Stake, sides: Population[], totals: Totals, side: number): Cost {
  const indexIn = (at: number, name: string) => sides[at].measures.findIndex((measure) => measure.name === name);
  const meanIn = (at: number, name: string) => {
    const moments = totals.tallies[at].moments[indexIn(at, name)];
    return Math.abs(moments.sum / moments.count);
  };
  const measure = sides[0].measures[indexIn(0, metric)];
  const gain = totals.differences[side - 1][indexIn(side, metric)];
  const change = differenceOf({ ...gain, sum: -gain.sum, min: -gain.max, max: -gain.min }, undefined);
  const wholes = [0, side].map((at) => sum((outOf ?? [metric]).map((name) => meanIn(at, name))));
  const scale = measure.unit === 'share' ? 1 : Math.max(LEAST_SCALE, ...wholes);
  const harm = (measure.worse === 'lower' ? -change.mean : change.mean) / scale;
  return { measure, change, harm: isDetectable(change) && harm >= LEAST_HARM ? Math.min(1, harm) : 0 };
}

function harmOf(costs: Cost[]): number {
  const worst = new Map<string, number>();
  for (const { measure, harm } of costs) {
    const [section] = measure.name.split('.');
    worst.set(section, Math.max(harm, worst.get(section) ?? 0));
  }
  return sum([...worst.values()]);
}
