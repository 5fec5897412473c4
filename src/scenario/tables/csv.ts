import { CsvError, parse } from 'csv-parse/sync';
import { didYouMean, fold } from '../../text/names.ts';
import { InputError, type Place } from '../../text/problems.ts';
import { list } from '../../text/wording.ts';
import type { TextFile } from '../imports.ts';

export class Cell {
  constructor(
    readonly value: unknown,
    readonly place: Place,
  ) {}

  get text(): string {
    return String(this.value);
  }
}

/** The cells of a row that are not blank, by our name for their column. */
export type Row = Partial<Record<string, Cell>>;

export interface Columns {
  /** Our name for each column, with the other headings that people give it. */
  headings: Record<string, readonly string[]>;
  /** The header has at least one column from each of these groups. */
  required: readonly (readonly string[])[];
}

const DELIMITERS = [',', ';', '\t'];

/** A heading without its unit or its punctuation: "Force (weeks)" is "force". */
const plain = (heading: string): string => fold(heading.replace(/\(.*\)|[_:?]/g, ' '));

interface Line {
  record: string[];
  info: { lines: number };
}

/** Finds the header, wherever it is and whatever separates its cells, and reads the rows under it. */
export function readCsv(file: TextFile, columns: Columns, renamed: Record<string, string>) {
  const unknown = Object.keys(renamed).find(
    (name) => !Object.hasOwn(columns.headings, plain(name).replaceAll(' ', '_')),
  );
  if (unknown)
    throw new InputError(`This table has no column "${unknown}".${didYouMean(unknown, Object.keys(columns.headings))}`);
  const readings = DELIMITERS.map((delimiter) => {
    const records = recordsOf(file, delimiter);
    const headers =
      records instanceof InputError ? [] : records.slice(0, 50).map(({ record }) => namesOf(record, columns, renamed));
    const at = headers.findIndex((names) =>
      columns.required.every((group) => group.some((name) => names.includes(name))),
    );
    return { delimiter, records, at, names: headers[at] ?? [] };
  });
  const known = (names: (string | undefined)[]) => names.filter(Boolean).length;
  const [{ delimiter, records, at, names }] = readings.sort((a, b) => known(b.names) - known(a.names));
  if (records instanceof InputError) throw records;
  if (at < 0) {
    const wanted = list(columns.required.map((group) => group.map((name) => `"${name}"`).join(' or ')));
    const message = `No row is a header with ${wanted}. If the headings differ, map them under "columns".`;
    throw new InputError([{ message, place: { source: file.source, line: 1, column: 1 } }]);
  }
  const lines = file.text.split(/\r\n?|\n/);
  const cellsOf = ({ record, info }: Line) =>
    placeCells(record, { source: file.source, line: info.lines, lineText: lines[info.lines - 1] });
  const header = cellsOf(records[at]);
  const twice = names.findIndex((name, index) => name !== undefined && names.indexOf(name) < index);
  if (twice >= 0)
    throw new InputError([
      { message: `Two columns both mean "${names[twice]}". Say which under "columns".`, place: header[twice].place },
    ]);
  const rows = records.slice(at + 1).map((record): Row => {
    const cells = cellsOf(record);
    const stray = cells.slice(header.length).find(({ text }) => text !== '');
    if (stray)
      throw new InputError([
        {
          message: `This row has more cells than the header. Quote any cell that holds "${delimiter}".`,
          place: stray.place,
        },
      ]);
    return Object.fromEntries(
      cells.flatMap((cell, index) => (names[index] && cell.text !== '' ? [[names[index], cell]] : [])),
    );
  });
  const unread = header.filter(({ text }, index) => text !== '' && names[index] === undefined);
  return { rows: rows.filter((row) => Object.keys(row).length > 0), delimiter, unread };
}

function recordsOf({ text, source }: TextFile, delimiter: string): Line[] | InputError {
  try {
    const options = { delimiter, info: true, relax_column_count: true, relax_quotes: true, skip_empty_lines: true };
    return parse(text.replace(/\r\n?/g, '\n'), options) as unknown as Line[];
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return new InputError([
      { message: `This is not valid CSV. ${error.message}.`, place: { source, line: Number(error.lines), column: 1 } },
    ]);
  }
}

/** A heading that the scenario maps, or else our own name, beats one of the other headings for the same column. */
function namesOf(record: string[], { headings }: Columns, renamed: Record<string, string>): (string | undefined)[] {
  const found = record.map(plain);
  const names = new Array<string | undefined>(record.length).fill(undefined);
  const mapped = new Map(Object.entries(renamed).map(([name, heading]) => [plain(name), plain(heading)]));
  for (const [name, others] of Object.entries(headings)) {
    const own = mapped.get(plain(name));
    const free = [plain(name), ...others].filter((heading) => ![...mapped.values()].includes(heading));
    const heading = own ?? free.find((one) => found.includes(one));
    for (const [index, text] of found.entries()) if (text === heading) names[index] ??= name;
  }
  return names;
}

function placeCells(record: string[], row: Place): Cell[] {
  let from = 0;
  return record.map((text) => {
    const start = Math.max(from, row.lineText?.indexOf(text, from) ?? 0);
    from = start + text.length;
    return new Cell(text.trim(), { ...row, column: start + 1, length: text.length });
  });
}
