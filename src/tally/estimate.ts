import jStat from 'jstat';
import { clamp, tidy } from '../text/numbers.ts';
import type { Moments } from './sample.ts';

/** A simulated mean with its 95% interval, and the true value where that could be worked out. */
export interface Estimate {
  mean: number;
  /** Null where one character gives no interval. */
  low: number | null;
  high: number | null;
  exact?: number;
}

export type Estimates = Record<string, Estimate>;

/** The figure to judge by. */
export const bestOf = (estimate: Estimate): number => estimate.exact ?? estimate.mean;

/** The least that a metric can be. */
export const floorOf = ({ isSigned }: { isSigned?: boolean }): number => (isSigned ? -Infinity : 0);

export function estimateOf(
  measure: { unit: string; isSigned?: boolean },
  moments: Moments,
  exact: number | undefined,
): Estimate {
  const sampled =
    measure.unit === 'share' ? shareEstimate(moments.sum, moments.count) : meanEstimate(moments, floorOf(measure));
  return exact === undefined ? sampled : { ...sampled, exact: tidy(exact) };
}

const Z = 1.959963984540054;

/** Wilson's interval, which stays honest at 0 and at 1. */
export function shareEstimate(hits: number, count: number): Estimate & { low: number; high: number } {
  const share = hits / count;
  const pull = (Z * Z) / count;
  const centre = (share + pull / 2) / (1 + pull);
  const reach = (Z * Math.sqrt((share * (1 - share) + pull / 4) / count)) / (1 + pull);
  return {
    mean: tidy(share),
    low: hits === 0 ? 0 : tidy(clamp(centre - reach, 0, 1)),
    high: hits === count ? 1 : tidy(clamp(centre + reach, 0, 1)),
  };
}

/** Beyond this, Student's t is the same to five digits, and jStat's search for it loses accuracy. */
const MOST_FREEDOM = 1e6;

/** Every metric of a run asks for the same one. */
let lastT = { freedom: 0, value: 0 };

function tValue(freedom: number): number {
  if (freedom !== lastT.freedom) lastT = { freedom, value: jStat.studentt.inv(0.975, Math.min(freedom, MOST_FREEDOM)) };
  return lastT.value;
}

/** `floor` is the least that the mean could be: 0 for a count, and no limit for a difference. */
export function meanEstimate({ count, sum, squares, min, max }: Moments, floor: number): Estimate {
  const mean = tidy(min === max ? min : sum / count);
  if (count < 2) return { mean, low: null, high: null };
  const reach = min === max ? 0 : tValue(count - 1) * Math.sqrt(squares / (count - 1) / count);
  return { mean, low: tidy(Math.max(floor, mean - reach)), high: tidy(mean + reach) };
}
