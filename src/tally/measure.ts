import { chance, figure, money, oneIn, percent } from '../text/wording.ts';
import { bestOf, type Estimate } from './estimate.ts';

export type Unit = 'share' | 'money' | 'number';

/** What a metric is, apart from any figure for it. */
export interface Measure {
  name: string;
  /** Reads after "per character", as in "Spirit lost". */
  label: string;
  unit: Unit;
  /** Which way is bad for the character, if either is. */
  worse?: 'higher' | 'lower';
  /** One of the few that sum a section up. The first of these stands for the whole run. */
  isHeadline?: boolean;
  /** One of many alike, such as a figure per spell: in the data, but not in summaries. */
  isDetail?: boolean;
  /** It can be below 0. Without this, its interval and its curve over time stop at 0. */
  isSigned?: boolean;
}

export function formatValue(value: number, unit: Unit): string {
  if (unit === 'share') return chance(value);
  return unit === 'money' ? money(value) : figure(value);
}

/** A risk that no simulated character met is not thereby impossible, so it reads as a bound. */
export function formatEstimate(estimate: Estimate, unit: Unit): string {
  const isUnseen = unit === 'share' && estimate.exact === undefined && estimate.mean === 0 && estimate.high;
  if (!isUnseen) return formatValue(bestOf(estimate), unit);
  const bound = estimate.high as number;
  return `under ${bound < 0.01 ? oneIn(bound) : percent(bound)}`;
}

/** How far to trust the figure, in a few words. */
export function formatMargin({ low, high, exact }: Estimate, unit: Unit): string {
  if (exact !== undefined) return 'exact';
  if (low === null || high === null) return 'one character only';
  const show = (value: number) => (unit === 'share' ? percent(value) : formatValue(value, unit));
  if (low === high) return 'the same for all';
  return show(low) === show(high) ? `very near ${show(low)}` : `${show(low)} to ${show(high)}`;
}
