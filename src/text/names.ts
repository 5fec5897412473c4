import { closest, distance } from 'fastest-levenshtein';

/** The form in which names and keywords are compared: case, padding and a few spellings make no difference. */
export function fold(name: string): string {
  return name
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[‘’]/g, "'")
    .replaceAll('sulfur', 'sulphur')
    .replaceAll('colored', 'coloured');
}

export function nearest(name: string, known: readonly string[]): string | undefined {
  const folded = known.map(fold);
  return known[folded.indexOf(closest(fold(name), folded))];
}

const MOST_CHOICES_LISTED = 12;

/** A sentence to append to "… is unknown.": the likely slip, or else the choices. */
export function didYouMean(name: string, known: readonly string[]): string {
  const guess = nearest(name, known);
  if (guess === undefined) return '';
  const isClose = distance(fold(name), fold(guess)) <= Math.max(2, name.length / 3) || fold(guess).includes(fold(name));
  if (isClose) return ` Did you mean "${guess}"?`;
  return known.length <= MOST_CHOICES_LISTED ? ` Choose from: ${known.join(', ')}.` : ` The nearest is "${guess}".`;
}
