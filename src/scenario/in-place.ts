import { stringify } from 'yaml';
import { type Data, isMap, valueAt } from '../input/data.ts';
import type { Path } from '../text/problems.ts';
import { placesAt } from './places.ts';
import type { Scenario } from './scenario.ts';

/**
 * A scenario's own text with other values typed over the old ones, and every other character as it was. Undefined if one
 * has no place there. An anchor can carry a change further than it was meant, so read the result back before trusting it.
 */
export function editedInPlace(text: string, { data, places }: Scenario, wanted: Data): string | undefined {
  const lines = text.split(/(?<=\n)/);
  const edits = changedLeaves(data, wanted, []).map((path) => ({
    ...placesAt(places, path),
    to: valueAt(wanted, path),
  }));
  for (const { value, children, to } of edits.sort((a, b) => (b.value.column ?? 0) - (a.value.column ?? 0))) {
    const { source, line, column, length } = value;
    if (children || source !== places.value.source || !line || !column || !length || to === undefined) return undefined;
    const typed = lines[line - 1];
    lines[line - 1] = typed.slice(0, column - 1) + inFlow(to) + typed.slice(column - 1 + length);
  }
  return lines.join('');
}

/** As it would stand within brackets, which is safe anywhere. */
const inFlow = (value: unknown) =>
  stringify([value], { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trim().slice(1, -1);

export function changedLeaves(had: unknown, wanted: unknown, path: Path): Path[] {
  if (JSON.stringify(had) === JSON.stringify(wanted)) return [];
  const isAlike = (isMap(had) && isMap(wanted)) || (Array.isArray(had) && Array.isArray(wanted));
  if (!isAlike) return [path];
  const keys = new Set([had, wanted].flatMap((one) => Object.keys(one as object)));
  return [...keys].flatMap((key) =>
    changedLeaves(valueAt(had, [key]), valueAt(wanted, [key]), [...path, Array.isArray(had) ? Number(key) : key]),
  );
}
