import type { Row } from '../cell.ts';
import { type Column, passedOver, type Table } from '../table.ts';

export const REMARKS = /^(notes?|comments?|remarks?)\b/i;

/** A row's text in each column that nothing is read from, kept for writing the log out again. */
export type Unread = [heading: string, text: string][];

/** `used` are the columns that are read although they are not ours, such as a person's own. */
export function unreadOf(table: Table, used: Column[]): (row: Row) => Unread {
  const { rows } = table;
  const unread = passedOver(table, used);
  const namesPeople = rows.some(({ who }) => who);
  // Beside the usual columns, a heading such as "Character" or "Jake" would be read.
  const headings = unread.map(({ name, heading: { text } }) =>
    REMARKS.test(text) || (name === 'player' && namesPeople) ? text : `Note: ${text}`.trim(),
  );
  const lineOf = (row: Row) => Object.values(row)[0]?.place.line;
  const asWritten = new Map(rows.map((row) => [lineOf(row), row]));
  return (row) => unread.map(({ name }, at) => [headings[at], asWritten.get(lineOf(row))?.[name]?.text ?? '']);
}
