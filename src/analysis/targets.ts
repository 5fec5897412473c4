import { splitAssignment } from '../scenario/paths.ts';
import { bestOf, type Estimate } from '../tally/estimate.ts';
import { formatValue, type Measure, type Unit } from '../tally/measure.ts';
import { fold, nearest } from '../text/names.ts';
import { InputError, readAt } from '../text/problems.ts';
import { parseRange, type Range } from '../text/ranges.ts';

/** A range that a metric should fall in. An open end is null, since JSON has no infinity. */
export interface Target {
  metric: string;
  low: number | null;
  high: number | null;
}

export function findMeasure(measures: readonly Measure[], typed: string): Measure {
  const plain = (name: string) => fold(name).replaceAll('"', '');
  const found = measures.find(({ name }) => plain(name) === plain(typed));
  if (found) return found;
  const names = measures.map(({ name }) => name);
  const guess = names.find((name) => plain(name).endsWith(`.${plain(typed)}`)) ?? nearest(typed, names);
  throw new InputError(`There is no metric "${typed}". Did you mean ${guess}?`);
}

export function targetFor({ name, unit }: Measure, { low, high }: Range): Target {
  if (unit === 'share' && (low > 1 || (high > 1 && high < Infinity))) {
    throw new InputError(`${name} is a share, from 0 to 1. For percentages, write a range such as 30%..40%.`);
  }
  return { metric: name, low: low === -Infinity ? null : low, high: high === Infinity ? null : high };
}

/** Reads `METRIC=LOW..HIGH`. */
export function parseTarget(text: string, measures: readonly Measure[]): Target {
  return readAt({ source: `--target ${text}` }, () => {
    const [metric, range] = splitAssignment(text, 'dosing.addicted=30%..40%');
    return targetFor(findMeasure(measures, metric), parseRange(range));
  });
}

/** How far a value is outside the target: negative below it, and 0 within it. */
export function missOf(value: number, { low, high }: Target): number {
  const ROUNDING = 1e-9;
  if (low !== null && value < low - ROUNDING) return value - low;
  return high !== null && value > high + ROUNDING ? value - high : 0;
}

export const meets = (estimate: Estimate, target: Target): boolean => missOf(bestOf(estimate), target) === 0;

/** Whether other dice could well have given the other verdict. */
export function straddles({ low, high, exact }: Estimate, target: Target): boolean {
  if (exact !== undefined || low === null || high === null) return false;
  return Math.sign(missOf(low, target)) !== Math.sign(missOf(high, target));
}

export function formatTarget({ low, high }: Target, unit: Unit): string {
  if (low === null) return `at most ${formatValue(high ?? 0, unit)}`;
  if (high === null) return `at least ${formatValue(low, unit)}`;
  return low === high ? formatValue(low, unit) : `${formatValue(low, unit)} to ${formatValue(high, unit)}`;
}
