import type { Engine, Reading, ReadOptions } from '../engine/engine.ts';
import type { Overrides } from '../input/data.ts';
import { resolvePath } from '../scenario/paths.ts';
import { type Scenario, vary, within } from '../scenario/scenario.ts';
import type { Estimates } from '../tally/estimate.ts';
import { formatPath, InputError } from '../text/problems.ts';
import { type Axis, parseAxis } from './axis.ts';
import { bare } from './header.ts';

/** A scenario with some settings changed, and what came of it. */
export interface Point {
  set: Overrides;
  metrics: Estimates;
}

export function parseAxes(texts: readonly string[], scenario: Scenario): Axis[] {
  if (texts.length === 0) throw new InputError('Say what to vary, as in --vary dosing.fatigue=3..12.');
  const axes = texts.map((text) => parseAxis(text, scenario));
  const paths = axes.map(({ path }) => formatPath(resolvePath(scenario.data, path).path));
  const twice = paths.find((path, at) => paths.indexOf(path) < at);
  if (twice) throw new InputError(`${twice} is varied twice.`);
  return axes;
}

export const sizeOf = (axes: readonly Axis[]): number => axes.reduce((size, { values }) => size * values.length, 1);

/** Every cell of a grid, as an index on each axis. The last axis moves fastest. */
export function cellsOf(axes: readonly Axis[]): number[][] {
  return axes.reduce<number[][]>(
    (cells, { values }) => cells.flatMap((cell) => values.map((_, index) => [...cell, index])),
    [[]],
  );
}

export const setOf = (axes: readonly Axis[], cell: readonly number[]): Overrides =>
  Object.fromEntries(axes.map(({ path, values }, at) => [path, values[cell[at]]]));

/** Runs the scenario once for each set of changes, all on the same dice. */
export function readPoints(
  scenario: Scenario,
  sets: Overrides[],
  engine: Engine,
  options: ReadOptions = {},
): Promise<Reading[]> {
  const base = { ...scenario, data: bare(scenario.data) };
  const varied = sets.map((set) => vary(base, set, (path) => ({ source: `--vary ${path}=${set[path]}` })));
  return engine.read(
    varied.map(({ data }) => data),
    { ...options, guard: (index, step) => within(varied[index], step) },
  );
}
