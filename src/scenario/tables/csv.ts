import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../../text/problems.ts';
import type { TextFile } from '../imports.ts';
import type { Line } from './cell.ts';

export const DELIMITERS = [',', ';', '\t'];

/** The parser leaves the quotes on a cell that has a space after them. */
const PADDED_QUOTE = /^"(.*)"\s+$/s;

/**
 * The first `most` rows, or all. `fault` says why they stop short, if they do: the rows up to it can still be checked.
 */
export function linesOf({ text, source }: TextFile, delimiter: string, most?: number) {
  const plain = text.replace(/\r\n?/g, '\n');
  const typed = plain.split('\n');
  const lines: Line[] = [];
  const keep = (record: string[], { lines: last }: { lines: number }) => {
    const line = last - record.reduce((breaks, cell) => breaks + cell.split('\n').length - 1, 0);
    lines.push({
      texts: record.map((cell) => cell.replace(PADDED_QUOTE, '$1')),
      line,
      lineText: typed[line - 1] ?? '',
    });
    return record;
  };
  try {
    const options = { ltrim: true, relax_column_count: true, relax_quotes: true, skip_empty_lines: true };
    parse(plain, { ...options, delimiter, to: most, on_record: keep });
    return { lines };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const after = lines.at(-1)?.line ?? 0;
    const opened =
      error.code === 'CSV_QUOTE_NOT_CLOSED' ? typed.findIndex((one, at) => at >= after && one.includes('"')) : -1;
    const line = opened >= 0 ? opened + 1 : Number(error.lines);
    const message = opened >= 0 ? UNCLOSED : `This is not valid CSV. ${error.message}.`;
    const place = { source, line, column: 1, lineText: typed[line - 1] };
    return { lines, fault: new InputError([{ message, place }]) };
  }
}

export const UNCLOSED =
  'A quotation mark opens a cell here, and the row does not close it. For "as above", write ditto.';
