// A program: it takes a workbook on standard input, and prints its sheets, or why it is refused, as JSON.
import { buffer } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import readSheets from 'read-excel-file/universal';
import { LIMITS, overLimit } from '../text/limits.ts';
import { tidy } from '../text/numbers.ts';

/** The archive lists its sizes, so nothing is unpacked for this. */
function unpackedMegabytes(bytes: Buffer): number {
  let total = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      total += originalSize;
      return false;
    },
  });
  return Math.ceil(total / 1e5) / 10;
}

function textOf(value: unknown): string {
  if (typeof value === 'number') return String(tidy(value));
  if (!(value instanceof Date)) return String(value ?? '');
  const [day, time] = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().split(/[T.]/);
  // A time of day alone is kept as a time on the calendar's first day.
  if (/^(1899-12-3[01]|1904-01-01)$/.test(day)) return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

async function read(bytes: Buffer) {
  const megabytes = unpackedMegabytes(bytes);
  if (megabytes > LIMITS.workbookMegabytes)
    return { refusal: overLimit('Megabytes in the workbook, unpacked', megabytes, LIMITS.workbookMegabytes) };
  const sheets = await readSheets(new Blob([new Uint8Array(bytes)]));
  return { sheets: sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) })) };
}

const answer = await read(await buffer(process.stdin)).catch(() => ({
  refusal: 'This is not a workbook that can be read. Save it as .xlsx with no password, or as CSV.',
}));
process.stdout.write(JSON.stringify(answer));
