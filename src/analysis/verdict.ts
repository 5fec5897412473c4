import type { Estimate, Estimates } from '../tally/estimate.ts';
import { bestOf } from '../tally/estimate.ts';
import { formatEstimate, type Measure } from '../tally/measure.ts';
import { list } from '../text/wording.ts';

/** Whether a difference is more than the luck of the dice. */
export function isDetectable({ low, high, exact }: Estimate): boolean {
  if (exact !== undefined) return exact !== 0;
  return low !== null && high !== null && (low > 0 || high < 0);
}

/** "Spirit lost: from 5.2 to 0", without the colon. */
export function fromTo({ label, unit }: Measure, before: Estimate, after: Estimate): string {
  const direction = bestOf(after) > bestOf(before) ? 'up' : 'down';
  const [from, to] = [before, after].map((estimate) => formatEstimate(estimate, unit));
  return from === to ? `${label} slightly ${direction}` : `${label} ${direction} from ${from} to ${to}`;
}

const NOTHING: Estimate = { mean: 0, low: 0, high: 0, exact: 0 };

/** What a variant changes, in a clause. The headlines speak first; other metrics only if those are silent. */
export function verdictOn(measures: Measure[], before: Estimates, after: Estimates, differences: Estimates): string {
  const changed = measures.filter(({ name }) => isDetectable(differences[name]));
  const headlines = changed.filter(({ isHeadline }) => isHeadline);
  const told = (headlines.length > 0 ? headlines : changed).slice(0, 3);
  return (
    list(told.map((measure) => fromTo(measure, before[measure.name] ?? NOTHING, after[measure.name]))) ||
    'no detectable change'
  );
}
