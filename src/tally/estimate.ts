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

const T_FOR_FEW = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];

/** Student's t at 97.5%: a table, then the Cornish-Fisher series. */
function tValue(freedom: number): number {
  return (
    T_FOR_FEW[freedom - 1] ??
    Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2)
  );
}

/** `floor` is the least that the mean could be: 0 for a count, and no limit for a difference. */
export function meanEstimate({ count, sum, squares, min, max }: Moments, floor: number): Estimate {
  const mean = tidy(min === max ? min : sum / count);
  if (count < 2) return { mean, low: null, high: null };
  const reach = min === max ? 0 : tValue(count - 1) * Math.sqrt(squares / (count - 1) / count);
  return { mean, low: tidy(Math.max(floor, mean - reach)), high: tidy(mean + reach) };
}
