import type { Rates } from '../../input/money.ts';
import { fold, isSlipFor } from '../../text/names.ts';
import { list } from '../../text/wording.ts';
import type { TableFile } from '../imports.ts';
import { type Cell, cellsOf, type Row } from './cell.ts';
import { type Columns, WORD_COLUMNS } from './columns.ts';
import { UNCLOSED } from './csv.ts';
import { decimalReader } from './decimals.ts';
import type { Findings } from './findings.ts';
import { type Grid, gridOf } from './grid.ts';
import type { TableSettings } from './schema.ts';
import { applyUnits } from './units.ts';

export interface Column {
  heading: Cell;
  /** Our name for it. A column that is not ours goes by its position, as "#4". */
  name: string;
  isOurs: boolean;
  unit?: string;
}

export interface Table {
  source: string;
  columns: Column[];
  /** Numbers in our own columns have a decimal point, and their heading's unit. */
  rows: Row[];
  isWorkbook: boolean;
}

export function readTable(
  file: TableFile,
  kind: Columns,
  settings: TableSettings,
  rates: Rates,
  findings: Findings,
): Table {
  const grid = gridOf(file, kind, settings, findings);
  const columns = columnsOf(grid, settings, findings);
  const rows = rowsOf(grid, columns, findings);
  const last = rows.at(-1) ?? {};
  const total = columns.find(
    ({ name, isOurs }) => isOurs && /^(grand )?(totals?|sum):?$/i.test(last[name]?.text ?? ''),
  );
  if (total && rows.pop()) findings.warn(last[total.name] as Cell, 'This row is taken for a total, and left out.');
  const numeric = columns.filter(({ name, isOurs }) => isOurs && !WORD_COLUMNS.includes(name));
  const cells = rows.flatMap((row) => numeric.flatMap(({ name }) => row[name] ?? []));
  const withPoint = decimalReader(cells, grid.delimiter ?? ',', settings.decimals, findings);
  for (const row of rows) for (const { name } of numeric) if (row[name]) row[name] = withPoint(row[name]);
  const table = { source: grid.source, columns, rows, isWorkbook: grid.delimiter === undefined };
  applyUnits(table, numeric, rates, findings);
  return table;
}

function columnsOf({ source, lines, header }: Grid, settings: TableSettings, findings: Findings): Column[] {
  const names = header.headings.map((heading) => heading?.name);
  const cells = cellsOf(lines[header.at], source);
  for (const [name, heading] of Object.entries(settings.columns))
    if (!names.includes(fold(name).replaceAll(' ', '_')))
      findings.warn(cells[0], `No column is headed "${heading}", which "columns" gives for ${name}.`);
  return cells.map((heading, index) => {
    const name = names[index];
    const isRepeat = name !== undefined && names.indexOf(name) < index;
    if (isRepeat && !MAY_REPEAT.includes(name))
      findings.fault(heading, `Two columns both mean "${name}". Say which under "columns".`);
    if (name === undefined || isRepeat) return { heading, name: `#${index + 1}`, isOurs: false };
    return { heading, name, isOurs: true, unit: header.headings[index]?.unit };
  });
}

/** A second column of one of these is passed over, and named as such. */
const MAY_REPEAT = ['result', 'roll', 'player'];

function rowsOf({ source, lines, header, delimiter }: Grid, columns: Column[], findings: Findings): Row[] {
  // A quotation mark typed for "as above" opens a cell, which runs on to the next one.
  const holdsRows = (text: string) =>
    delimiter !== undefined &&
    (text.startsWith(delimiter) || text.startsWith('\n')) &&
    text.includes('\n') &&
    text.split(delimiter).length >= columns.length;
  return lines.slice(header.at + 1).flatMap((line): Row[] => {
    const cells = cellsOf(line, source);
    const runaway = cells[line.texts.findIndex(holdsRows)];
    if (runaway) return findings.fault(runaway, UNCLOSED) ?? [];
    const stray = cells.slice(columns.length).find(({ text }) => text !== '');
    if (stray)
      return (
        findings.fault(stray, `This row has more cells than the header. Quote any cell that holds "${delimiter}".`) ??
        []
      );
    const isHeaderAgain = columns.every(({ heading }, index) => heading.text === (cells[index]?.text ?? ''));
    const filled = cells.flatMap((cell, index) => (cell.text === '' ? [] : [[columns[index].name, cell]]));
    return filled.length === 0 || isHeaderAgain ? [] : [Object.fromEntries(filled)];
  });
}

/** The columns that hold something, and are neither ours nor `used`. */
export const passedOver = ({ columns, rows }: Table, used: Column[]): Column[] =>
  columns.filter((one) => !one.isOurs && !used.includes(one) && rows.some((row) => row[one.name]));

/** The rows with only our own columns. Any other that holds something is named, unless it is `used`. */
export function ownRows(table: Table, kind: Columns, findings: Findings, used: Column[] = []): Row[] {
  const { columns, rows } = table;
  const passed = passedOver(table, used);
  const absent = Object.keys(kind.headings).filter(
    (name) => name.length > 4 && !columns.some((one) => one.name === name),
  );
  if (passed.length > 0) {
    const names = passed.map(({ heading, name }) =>
      heading.text === '' ? `number ${name.slice(1)}` : `"${heading.text}"`,
    );
    const guesses = passed.flatMap(
      ({ heading: { text } }) => absent.find((name) => text.length > 3 && isSlipFor(text, name)) ?? [],
    );
    const hint = guesses.length > 0 ? ` Did you mean ${list(guesses.map((name) => `"${name}"`))}?` : '';
    const subject = passed.length > 1 ? `columns ${list(names, 'and', 20)} are` : `column ${names[0]} is`;
    findings.warn(passed[0].heading, `The ${subject} left out.${hint}`);
  }
  return rows
    .map((row) => Object.fromEntries(Object.entries(row).filter(([name]) => !passed.some((one) => one.name === name))))
    .filter((row) => Object.keys(row).length > 0);
}
