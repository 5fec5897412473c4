import { isMap } from '../../../input/data.ts';
import type { Change } from '../../../scenario/changes.ts';
import { splitPath } from '../../../scenario/paths.ts';
import { formatPath } from '../../../text/problems.ts';
import type { Section } from '../../page.ts';
import { typedValue } from '../changes.ts';
import { inParts } from './effects.ts';

const MOST_ROWS = 40;
const WIDEST_CELL = 60;
/** The depth of a substance, a spell or a rule. */
const DEEPEST_PIECE = 3;

type Row = Omit<Change, 'label'>;

export function filesSection(changes: Change[]): Section {
  const head = ['Setting', 'Old', 'New'];
  const rows = changes
    .flatMap(readable)
    .map(({ path, before, after }) => [path, typedValue(before), typedValue(after)]);
  const long = rows.filter(([, ...values]) => values.some((value) => value !== shortened(value)));
  return {
    id: 'changes',
    title: 'What changed in the files',
    tables: [
      ...inParts({ head, rows: rows.map(([path, ...values]) => [path, ...values.map(shortened)]) }, MOST_ROWS),
      ...(long.length > 0 ? [{ head, rows: long, title: 'The long values in full', isFolded: true }] : []),
    ],
  };
}

function shortened(text: string): string {
  const letters = [...text];
  return letters.length > WIDEST_CELL ? `${letters.slice(0, WIDEST_CELL - 1).join('')}…` : text;
}

/** A large part that was added or dropped is told piece by piece, and a rule by the lines that differ. */
function readable(row: Row): Row[] {
  const { path, before, after } = row;
  if (typeof before === 'string' && typeof after === 'string') return [{ path, ...differingLines(before, after) }];
  const whole = before === null ? after : after === null ? before : undefined;
  if (!isMap(whole) || typedValue(whole).length <= WIDEST_CELL) return [row];
  const side = (value: unknown) => (before === null ? { before, after: value } : { before: value, after });
  const { about: _about, ...own } = whole;
  if (splitPath(path).length >= DEEPEST_PIECE) return [{ path, ...side(own) }];
  return Object.entries(whole).flatMap(([key, value]) =>
    readable({ path: `${path}.${formatPath([key])}`, ...side(value) }),
  );
}

function differingLines(before: string, after: string): Omit<Row, 'path'> {
  const [old, now] = [before, after].map((text) => text.trim().split('\n'));
  if (String(old) === String(now)) return { before, after };
  const alike = (a: string[], b: string[]) => {
    const first = a.findIndex((line, at) => line !== b[at]);
    return first < 0 ? a.length : first;
  };
  const top = alike(old, now);
  const bottom = alike(old.slice(top).reverse(), now.slice(top).reverse());
  const [from, to] = [old, now].map((lines) => {
    const own = lines.slice(top, lines.length - bottom).join('\n');
    if (own === '') return `nothing at line ${top + 1}`;
    return top + bottom > 0 ? `line ${top + 1}: ${own.trim()}` : own;
  });
  return { before: from, after: to };
}
