import { figure, percent } from '../../text/wording.ts';

export const TERMS = {
  alike: 'earlier doses',
  relapse: 'former addict',
  otherDrugs: 'other drugs',
  otherAddictions: 'other addictions',
  fatigue: 'fatigue',
} as const;

export type Terms = Record<keyof typeof TERMS | 'chance', number>;

const ADDED = ['alike', 'relapse', 'otherDrugs', 'otherAddictions'] as const;

/** "10 + 1 − 5 = 6, so 30%", or with each term named. */
export function arithmetic(terms: Terms, withNames = false): string {
  const show = (term: keyof typeof TERMS) => figure(terms[term]) + (withNames ? ` (${TERMS[term]})` : '');
  const added = ADDED.filter((term) => terms[term] > 0);
  const total = added.reduce((sum, term) => sum + terms[term], -terms.fatigue);
  const sum = (added.length > 0 ? added : (['alike'] as const)).map(show).join(' + ');
  return `${sum} − ${show('fatigue')} = ${figure(Math.round(total * 1e6) / 1e6)}, so ${percent(terms.chance)}`;
}
