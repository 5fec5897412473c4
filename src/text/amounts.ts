import { fold } from './names.ts';
import { parseNumber } from './numbers.ts';

const PART =
  /(\d+\/[1-9]\d*|\d{1,3}(?: \d{3})+|[\d.][\d.,_]*) ?([^\d.,_/ +-][^\d.,]*?)\.?(?:,? (?:and )?|,|$|(?=\d))(?=[\d.]|$)/gy;

/** Reads `8 oz`, `1/2 lb` or `1 gp 5 sp` as numbers with their units. Undefined for anything else. */
export function splitAmounts(typed: string): { count: number; unit: string }[] | undefined {
  const text = fold(typed);
  const parts = [...text.matchAll(PART)];
  if (text === '' || parts.map(([whole]) => whole).join('') !== text) return undefined;
  return parts.map(([, figures, unit]) => {
    const [count, divisor = 1] = figures.split('/').map(parseNumber);
    return { count: count / divisor, unit };
  });
}
