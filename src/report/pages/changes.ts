import { isDetectable } from '../../analysis/verdict.ts';
import { isMap } from '../../input/data.ts';
import { inWords } from '../../input/words.ts';
import type { Change } from '../../scenario/changes.ts';
import { bestOf, type Estimate } from '../../tally/estimate.ts';
import { formatMargin, formatValue, type Unit } from '../../tally/measure.ts';
import { list, signed } from '../../text/wording.ts';

const LONGEST_IN_A_SENTENCE = 40;

/** On one line, though it be the text of a rule. */
export const typedValue = (value: unknown): string =>
  inWords(value)
    .trim()
    .replace(/\s*\n\s*/g, '; ');

/** "fatigue from 5 to 10, and no brewing". */
export function describeChanges(changes: Change[], most = 4): string {
  const clauses = changes.map(({ label, before, after }) => {
    const [from, to] = [before, after].map(typedValue);
    const isLong = Math.max(from.length, to.length) > LONGEST_IN_A_SENTENCE;
    if (after === null) return `no ${label}`;
    if (before === null) return isLong || isMap(after) ? `${label} added` : `${label} ${to}`;
    return isLong ? `${label} changed` : `${label} from ${from} to ${to}`;
  });
  return list(clauses, 'and', most);
}

export function formatDifference(difference: Estimate, unit: Unit): string {
  if (difference.exact === undefined && difference.reason) return `not known: ${difference.reason}`;
  if (!isDetectable(difference)) return 'no detectable change';
  const show = (value: number) =>
    unit === 'money'
      ? `${value > 0 ? '+' : ''}${formatValue(value, unit)}`
      : signed(unit === 'share' ? value * 100 : value);
  const { low, high, exact } = difference;
  const interval =
    exact !== undefined || low === high ? formatMargin(difference, unit) : `${show(low ?? 0)} to ${show(high ?? 0)}`;
  return `${show(bestOf(difference))}${unit === 'share' ? ' points' : ''} (${interval})`;
}
