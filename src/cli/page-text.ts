import Table from 'cli-table3';
import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { inBrief, type Page, type Section, type Table as TableData } from '../report/page.ts';
import { sum } from '../text/numbers.ts';
import { paintFor, visible } from './terminal.ts';

const WIDEST = 110;
const GAP = 2;
const NARROWEST_COLUMN = 14;

/** Output that is not a terminal is left unwrapped, for the sake of grep. */
const widthOf = ({ isTTY, columns }: NodeJS.WriteStream) => (isTTY ? Math.min(columns || 80, WIDEST) : Infinity);

/** Measuring every word is slow, and for nothing where there is no edge. */
const wrap = (text: string, width: number) => (width === Infinity ? text.trim() : wrapAnsi(text, width));

export function pageText(page: Page): string {
  const { title, method, answer, sections, header } = inBrief(page);
  const paint = paintFor(process.stdout);
  const width = widthOf(process.stdout);
  const paragraph = (text: string, lead = '') =>
    lead + wrap(visible(text), width - lead.length).replaceAll('\n', `\n${' '.repeat(lead.length)}`);
  const sectionText = ({ title: heading, sentences = [], flags = [], tables = [] }: Section) =>
    [
      paint.bold(visible(heading)),
      ...sentences.map((sentence) => paragraph(sentence, '  ')),
      ...tables.map((table) => tableText(table, width, paint.dim)),
      // Flags are never wrapped, so that they can be pasted.
      ...flags.map(({ label, text }) => `${paint.dim(paragraph(`${label}:`, '  '))}\n    ${paint.cyan(visible(text))}`),
    ].join('\n');
  const caveats = header?.caveats ?? [];
  const blocks = [
    `${paint.bold(paragraph(title))}\n${paint.dim(paragraph(`${method}.`))}`,
    answer.map((sentence) => paragraph(sentence)).join('\n'),
    ...sections.map(sectionText),
    caveats.length > 0 ? [paint.bold('Assumed'), ...caveats.map((caveat) => paragraph(caveat, '  - '))].join('\n') : '',
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

const NO_LINES = Object.fromEntries(
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle'
    .split(' ')
    .map((name) => [name, '']),
);
/** The library's layout takes time that grows with the square of the rows. */
const ROWS_AT_ONCE = 50;

function tableText({ head, rows, figures = [] }: TableData, width: number, dim: (text: string) => string): string {
  const cells = [head, ...rows].map((row) => row.map(visible));
  const widths = head.map((_, at) => cells.reduce((most, row) => Math.max(most, stringWidth(row[at])), 0));
  const widest = widths.indexOf(Math.max(...widths));
  widths[widest] = Math.max(
    Math.min(widths[widest], NARROWEST_COLUMN),
    widths[widest] - Math.max(0, sum(widths) + GAP * widths.length - width),
  );
  const wrapped = cells.map((row, index) =>
    row.map((cell, at) => wrapAnsi(index === 0 ? dim(cell) : cell, widths[at] || 1, { hard: true })),
  );
  const parts: string[] = [];
  for (let first = 0; first < wrapped.length; first += ROWS_AT_ONCE) {
    const table = new Table({
      chars: NO_LINES,
      style: { head: [], border: [], 'padding-left': GAP, 'padding-right': 0 },
      colWidths: widths.map((one) => one + GAP),
      colAligns: head.map((_, at) => (figures.includes(at) ? 'right' : 'left')),
    });
    table.push(...wrapped.slice(first, first + ROWS_AT_ONCE));
    parts.push(table.toString());
  }
  return parts.join('\n').replace(/ +$/gm, '');
}
