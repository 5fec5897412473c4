import { parseSpread } from '../../dice/notation.ts';
import { InputError } from '../../text/problems.ts';
import type { Cell, Row } from './cell.ts';
import { ATTRIBUTES } from './columns.ts';
import type { Findings } from './findings.ts';
import type { Names } from './names.ts';

const sectionOf = (column: string) => ATTRIBUTES[column].split('.')[0];
const isList = (column: string) => column.startsWith('addicted');

/** Gaps that have a meaning, which may not be the one intended, and columns that have none here. */
export function doubtParty(rows: Row[], hasSection: (section: string) => boolean, findings: Findings): void {
  for (const column of Object.keys(ATTRIBUTES)) {
    const first = rows.find((row) => row[column])?.[column];
    if (first === undefined) continue;
    if (!hasSection(sectionOf(column)))
      findings.warn(first, `The column "${column}" is left out, since there is no "${sectionOf(column)}" section.`);
    else if (!isList(column))
      for (const { who, [column]: cell } of rows)
        if (who && !cell) findings.warn(who, `${who.text} has no ${column} here, so takes the base character's.`);
  }
}

/** Each member is a variant. The base, unless the scenario says otherwise, is a member picked at random. */
export function fromParty(members: Record<string, Row>, substances: Names, hasSection: (section: string) => boolean) {
  const namesIn = (cell: Cell) =>
    /^(none|no|nothing|n\/a|[-–—])$/i.test(cell.text) && !substances.find(cell.text)
      ? []
      : substances.split(cell.text).map((name) => cell.with(name));
  const setsOf = (row: Row) =>
    (Object.entries(row) as [string, Cell][])
      .filter(([column]) => hasSection(sectionOf(column)))
      .map(([column, cell]) => [ATTRIBUTES[column], isList(column) ? namesIn(cell) : cell]);
  const variants = Object.fromEntries(
    Object.entries(members).map(([name, row]) => [name, Object.fromEntries(setsOf(row))]),
  );
  const fatigue = hasSection('dosing') ? anyOf(Object.values(members).flatMap((row) => row.fatigue ?? [])) : undefined;
  return { dosing: fatigue && { fatigue }, variants };
}

/** The value of one of these cells, picked at random. */
export function anyOf(cells: Cell[]): Cell | undefined {
  if (new Set(cells.map(({ text }) => text)).size < 2) return cells[0];
  const weights: Record<number, number> = {};
  for (const cell of cells) {
    try {
      const { values, chances } = parseSpread(cell.text);
      if (values[0] < 0) return cell;
      for (const [at, value] of values.entries()) weights[value] = (weights[value] ?? 0) + chances[at];
    } catch (error) {
      // The scenario's own check will report it, in its place.
      if (error instanceof InputError) return cell;
      throw error;
    }
  }
  return cells[0].with(weights);
}
