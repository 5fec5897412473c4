import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { SpokenDate, Workbook } from '../scenario/imports.ts';
import { LIMITS } from '../text/limits.ts';
import { InputError } from '../text/problems.ts';

/** These libraries take longer to load than most commands take to run, so each waits until it is needed. */
const load = createRequire(import.meta.url);

/** The older kinds are taken for workbooks too, so that they are refused as such. */
export const isWorkbook = (path: string): boolean => /\.(xls[xmb]?|ods|numbers)$/i.test(path);

/**
 * The encoding that chardet sees. It is shown the top of the file and the lines that are not ASCII, four times over:
 * it is sure of UTF-8 only from the fourth accent on, and would take a long log with fewer for Latin-1.
 */
export function encodingOf(bytes: Buffer): string {
  const { detect } = load('chardet') as typeof import('chardet');
  const telling = bytes
    .toString('latin1')
    .split('\n')
    .filter((line, at) => at < 20 || /[\x80-\xff]/.test(line));
  return detect(Buffer.from(`${telling.slice(0, 100).join('\n')}\n`.repeat(4), 'latin1')) ?? '';
}

export function readSpokenDate(text: string): SpokenDate {
  const { casual } = load('chrono-node/en') as typeof import('chrono-node/en');
  // A leap year, so that 29 February is a date.
  const [found] = casual.parse(text, new Date(2024, 5, 1));
  if (found === undefined || found.end || found.start.isCertain('timezoneOffset')) return { rest: text };
  const [year, month, day, weekday, hour, minute] = (
    ['year', 'month', 'day', 'weekday', 'hour', 'minute'] as const
  ).map((part) => (found.start.isCertain(part) ? (found.start.get(part) as number) : undefined));
  return {
    year,
    month,
    day,
    weekday,
    hour,
    minute,
    rest: text
      .replace(found.text, ' ')
      .replace(/[ ,.]+/g, ' ')
      .trim(),
  };
}

/** In a process of its own, because its library is asynchronous and a scenario is read in one go. That also bounds its memory. */
export function readWorkbook(bytes: Buffer, source: string): Workbook {
  const program = fileURLToPath(new URL('./workbook.js', import.meta.url));
  const { status, stdout, error } = spawnSync(process.execPath, ['--max-old-space-size=512', program], {
    input: bytes,
    encoding: 'utf8',
    maxBuffer: 4e6 * LIMITS.workbookMegabytes,
  });
  if (error && status === null && !stdout) throw error;
  const { sheets, refusal } =
    status === 0 ? JSON.parse(stdout) : { sheets: [], refusal: 'It has too many cells to read.' };
  if (refusal) throw new InputError([{ message: refusal, place: { source } }]);
  return { source, sheets };
}
