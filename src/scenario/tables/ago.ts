import { type DateOrder, formatDate, orderShownBy, parseDate } from '../../text/dates.ts';
import { fold } from '../../text/names.ts';
import { InputError, readAt } from '../../text/problems.ts';
import { DAY, formatTime } from '../../text/times.ts';
import { Cell, type Row } from './csv.ts';

const IN_WORDS = new Map([
  ['today', '0'],
  ['now', '0'],
  ['yesterday', '1 day'],
]);

/** Makes a function that says how long ago a row's dose was taken, whether the row gives that or a date. */
export function agoReader(rows: Row[], today: number | undefined, stated: DateOrder | undefined) {
  const shown = new Set(rows.flatMap(({ date }) => orderShownBy(date?.text ?? '') ?? []));
  const order = stated ?? (shown.size === 1 ? [...shown][0] : undefined);
  return ({ ago, days_ago, date, time }: Row): Cell | undefined => {
    if (days_ago) return new Cell(`${days_ago.text} days`, days_ago.place);
    const cell = ago ?? date;
    if (cell === undefined) return undefined;
    const text = fold(cell.text);
    if (ago || IN_WORDS.has(text) || text.endsWith(' ago'))
      return new Cell(IN_WORDS.get(text) ?? text.replace(/ ago$/, ''), cell.place);
    return readAt(cell.place, () => {
      const taken = parseDate(time ? `${cell.text} ${time.text}` : cell.text, order);
      if (today === undefined)
        throw new InputError('Calendar dates need the date of day 0. Add "today: 2026-03-14" to the scenario.');
      if (taken <= today) return new Cell(formatTime(today - taken), cell.place);
      const hint = taken < today + DAY ? ' Give "today" a time of day as well.' : '';
      throw new InputError(`${formatDate(taken)} is after today, ${formatDate(today)}.${hint}`);
    });
  };
}
