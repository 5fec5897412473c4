import type { Engine } from '../engine/engine.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { bestOf, type Estimates } from '../tally/estimate.ts';
import type { Measure } from '../tally/measure.ts';
import { fold } from '../text/names.ts';
import { clamp, sum } from '../text/numbers.ts';
import { InputError } from '../text/problems.ts';
import { type Axis, middleOf } from './axis.ts';
import { type Cell, searchGrid } from './grid-search.ts';
import { compile, type Header, headerNamingAssumed } from './header.ts';
import { cellsOf, type Point, parseAxes, readPoints, setOf, sizeOf } from './points.ts';
import { findMeasure, meets, missOf, parseTarget, straddles, type Target } from './targets.ts';

export interface TuneOptions {
  /** Any number of `PATH=VALUES`. */
  vary: readonly string[];
  /** One or more of `METRIC=LOW..HIGH`. A match meets them all. */
  targets: readonly string[];
}

export interface TunedPoint extends Point {
  /** The metrics whose interval lies across an edge of their target. */
  straddles: string[];
}

export interface TuneResult extends Header {
  axes: Axis[];
  targets: Target[];
  measures: Measure[];
  /** Nearest to the current values first. */
  matches: TunedPoint[];
  /** If nothing matches: the closest misses, on either side of each target. */
  nearest: TunedPoint[];
  grid_size: number;
  /** Every point tried in the search, with rough figures for the targets' metrics. */
  searched: Point[];
}

const SEARCH_CHARACTERS = 2000;
const MOST_TRIED = 1000;
const MOST_MATCHES = 12;
const MOST_CONFIRMED = 60;

interface Trial extends Point {
  distance: number;
  miss: number;
}

/** Searches on dice of its own, then confirms on the scenario's, so that `run --set` repeats the figures. */
export async function tune(scenario: Scenario, engine: Engine, options: TuneOptions): Promise<TuneResult> {
  const header = headerNamingAssumed(scenario);
  const { measures, work } = compile(scenario);
  const axes = parseAxes(options.vary, scenario);
  if (options.targets.length === 0)
    throw new InputError('Say what to aim for, as in --target dosing.addicted=30%..40%.');
  const targets = options.targets.map((text) => parseTarget(text, measures));
  const onlyFor = targets.map(({ metric }) => metric);
  const characters = Math.min(header.characters, SEARCH_CHARACTERS);
  const size = sizeOf(axes);
  engine.refuseIfTooMuch(
    work * (characters * Math.min(size, MOST_TRIED) + header.characters * Math.min(size, MOST_CONFIRMED)),
  );

  const gaps = axes.map(gapsOf);
  const distance = (cell: Cell) => sum(cell.map((index, axis) => gaps[axis][index]));
  const rough = { ...scenario, data: { ...scenario.data, characters, seed: `${header.seed} (search)` } };
  const trials: Trial[] = [];
  async function miss(cells: Cell[]): Promise<number[]> {
    const sets = cells.map((cell) => setOf(axes, cell));
    const readings = await readPoints(rough, sets, engine, { onlyFor });
    const batch = readings.map(({ metrics: all }, at) => {
      const metrics = Object.fromEntries(onlyFor.map((name) => [name, all[name] ?? { mean: 0, low: 0, high: 0 }]));
      return { set: sets[at], metrics, distance: distance(cells[at]), miss: roughMiss(metrics, targets) };
    });
    trials.push(...batch);
    return batch.map((trial) => trial.miss);
  }
  const home = gaps.map((row) => row.indexOf(Math.min(...row)));
  await (size <= MOST_TRIED
    ? miss(cellsOf(axes))
    : searchGrid({ sizes: axes.map(({ values }) => values.length), home, distance, miss }, MOST_TRIED));

  async function confirm(chosen: Trial[]): Promise<TunedPoint[]> {
    const readings = await readPoints(
      scenario,
      chosen.map(({ set }) => set),
      engine,
    );
    return readings.map(({ metrics }, at) => ({
      set: chosen[at].set,
      metrics,
      straddles: targets.filter((target) => straddles(metrics[target.metric], target)).map(({ metric }) => metric),
    }));
  }
  const isMatch = ({ metrics }: Point) => targets.every((target) => meets(metrics[target.metric], target));
  const byDistance = trials.toSorted((a, b) => a.distance - b.distance);
  const hopefuls = byDistance.filter((trial) => trial.miss === 0);
  // Where many are in doubt, those whose own figure is on target get the confirmations.
  const queue = (
    hopefuls.length > MOST_CONFIRMED && hopefuls.some(isMatch) ? hopefuls.filter(isMatch) : hopefuls
  ).slice(0, MOST_CONFIRMED);
  const matches: TunedPoint[] = [];
  while (queue.length > 0 && matches.length < MOST_MATCHES)
    matches.push(...(await confirm(queue.splice(0, MOST_MATCHES - matches.length))).filter(isMatch));
  const nearest = matches.length > 0 ? [] : await confirm(nearestMisses(byDistance, targets));
  matches.push(...nearest.filter(isMatch));
  return {
    ...header,
    axes,
    targets,
    measures: [...new Set(onlyFor)].map((name) => findMeasure(measures, name)),
    matches,
    nearest: matches.length > 0 ? [] : nearest,
    grid_size: size,
    searched: trials.map(({ set, metrics }) => ({ set, metrics })),
  };
}

/** How far each value is from the current one, as a share of the axis, so that axes can be added. */
function gapsOf({ values, current }: Axis): number[] {
  const [here, ...positions] = [current, ...values].map(middleOf);
  if (here === undefined || positions.includes(undefined))
    return values.map((value) => Number(fold(String(value)) !== fold(String(current))));
  const numbers = positions as number[];
  const span = Math.max(...numbers) - Math.min(...numbers) || 1;
  return numbers.map((position) => Math.abs(position - here) / span);
}

const scaleOf = ({ low, high }: Target) => Math.max(Math.abs(low ?? 0), Math.abs(high ?? 0)) || 1;

/** A small sample gets the benefit of the doubt: half as much again as its interval. */
function roughMiss(metrics: Estimates, targets: Target[]): number {
  return sum(
    targets.map((target) => {
      const estimate = metrics[target.metric];
      const doubt = estimate.exact === undefined ? 0.75 * ((estimate.high ?? 0) - (estimate.low ?? 0)) : 0;
      return clamp(Math.abs(missOf(bestOf(estimate), target)) - doubt, 0, Infinity) / scaleOf(target);
    }),
  );
}

function nearestMisses(trials: Trial[], targets: Target[]): Trial[] {
  const off = ({ metrics }: Trial, target: Target) => missOf(bestOf(metrics[target.metric]), target) / scaleOf(target);
  const total = (trial: Trial) => sum(targets.map((target) => Math.abs(off(trial, target))));
  const ranked = trials.toSorted((a, b) => total(a) - total(b));
  const sides = targets.flatMap((target) =>
    [-1, 1].flatMap((side) => ranked.find((trial) => Math.sign(off(trial, target)) === side) ?? []),
  );
  return [...new Set([...sides, ranked[0]])];
}
