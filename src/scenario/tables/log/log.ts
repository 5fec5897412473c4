import { type DateOrder, startOfDay } from '../../../text/dates.ts';
import { LIMITS, overLimit } from '../../../text/limits.ts';
import { fold } from '../../../text/names.ts';
import { InputError, type Place } from '../../../text/problems.ts';
import { list } from '../../../text/wording.ts';
import type { Files } from '../../imports.ts';
import type { Cell, Row } from '../cell.ts';
import type { Findings } from '../findings.ts';
import type { Names } from '../names.ts';
import type { Table } from '../table.ts';
import { logRowsOf } from './layout.ts';
import { type Moment, Moments } from './moments.ts';
import { type LoggedResult, resultsOf } from './results.ts';
import { peopleIn, takenIn, withOwnSubstances } from './taken.ts';
import type { Unread } from './unread.ts';

/** One dose of one person. A row for two people, or with "x2", makes two. */
export interface LoggedDose extends Moment {
  /** As the party spells it, or else as the log first does. Undefined if the log names nobody. */
  who: string | undefined;
  /** As they are defined. More than one is a mix. */
  substances: string[];
  /** The cell that names them, and so the row's line. */
  place: Place;
  /** The cell that gives the date, or the row's first. */
  datePlace: Place;
  /** The row's own figures, as typed. The scenario's schema reads and checks them. */
  level?: Cell;
  force?: Cell;
  fatigue?: Cell;
  result: LoggedResult;
  unread: Unread;
}

export interface Log {
  /** In order of time, and then as written. */
  doses: LoggedDose[];
  /** Everyone who is named, as first written. */
  people: string[];
  /** The members of the party's table, if there is one. */
  party: string[];
  /** The time up to which `doses` go, if there is a calendar, and the doses that come after it. */
  now?: number;
  later: LoggedDose[];
  /** Today is only a date, and `now` is the time of its last dose. */
  isNowAssumed?: boolean;
  /** The substances of rows that a fault kept out of `doses`, so that their names can still be checked. */
  unplaced: Cell[];
  /** The results that cannot be used, whatever else is wrong with their rows. */
  unclear: LoggedResult[];
}

export interface LogContext {
  today: number | undefined;
  order: DateOrder | undefined;
  party: Names | undefined;
  substances: Names;
  files: Files;
  findings: Findings;
}

const HEADING = /^(session|chapter|week|day)\b/i;

export function readLog(table: Table, { today, order, party, substances: defined, files, findings }: LogContext): Log {
  const rows = logRowsOf(table, party, defined, findings);
  const takings = rows.flatMap(({ takings }) => takings);
  const substances = withOwnSubstances(defined, takings);
  const whoIn = peopleIn(takings, party, findings);
  const moments = new Moments(table.rows, today, order ?? orderInHeading(table), files, findings);
  const doses: LoggedDose[] = [];
  const unplaced: Cell[] = [];
  const headings: Cell[] = [];
  const unclear: LoggedResult[] = [];
  for (const { row, takings, unread } of rows) {
    const [first, second] = Object.values(row) as Cell[];
    if (second === undefined && isHeading(row, takings, substances)) {
      if (moments.head(first)) continue;
      if (HEADING.test(first.text)) headings.push(first);
      else findings.warn(first, 'This row is taken for a heading, and left out.');
      continue;
    }
    const moment = moments.of(row);
    const datePlace = (row.days_ago ?? row.ago ?? row.date ?? first).place;
    if (takings.length === 0 && row.substance) findings.warn(row.substance, 'Nobody is marked as taking this.');
    const made = takings.map((taking) => {
      const { substance, level, force, fatigue } = taking;
      const people = whoIn(taking);
      if (substance === undefined) return findings.fault(first, 'This row has no substance.') ?? [];
      const { names, count } = takenIn(substance, taking.quantity, substances, findings);
      if (moment === undefined || people.length === 0) {
        unplaced.push(...names.map((name) => substance.with(name)));
        return [];
      }
      const dose = { ...moment, substances: names, place: substance.place, datePlace, level, force, fatigue, unread };
      return people.flatMap((who) => Array.from({ length: count }, () => ({ ...dose, who })));
    });
    // The row's results go along all of its doses, unless a person's doses have their own.
    const isShared = takings.every(({ result, roll }) => result === row.result && roll === row.roll);
    for (const [at, own] of (isShared ? [made.flat()] : made).entries()) {
      const results = resultsOf(isShared ? row : takings[at], Math.max(1, own.length));
      doses.push(...own.map((dose, position) => ({ ...dose, result: results[position] })));
      unclear.push(...results.filter((result) => result.unclear));
    }
    if (doses.length > LIMITS.loggedDoses)
      throw new InputError(overLimit('Doses in a log', doses.length, LIMITS.loggedDoses));
  }
  moments.finish();
  if (headings.length > 0)
    findings.notes.push(`These rows are taken for headings: ${list(headings.map(({ text }) => `"${text}"`))}.`);
  keepWrittenOrder(doses);
  doubtRows(table, doses, findings);
  const people = [...new Set(doses.flatMap(({ who }) => who ?? []))];
  return {
    doses: doses.sort((a, b) => a.time - b.time),
    people,
    party: party?.all ?? [],
    later: [],
    unplaced,
    unclear,
  };
}

/** A dose with no time of day comes just after the same person's row above it, if that is of the same day. */
function keepWrittenOrder(doses: LoggedDose[]): void {
  const lastTimes = new Map<string | undefined, number>();
  for (const dose of doses) {
    const above = lastTimes.get(dose.who);
    if (!dose.hasTimeOfDay && above !== undefined && startOfDay(above) === dose.time) dose.time = above;
    lastTimes.set(dose.who, dose.time);
  }
}

/** Whether a row's only cell is something like "Session 2", or a date for the rows under it. */
function isHeading({ substance, ...rest }: Row, takings: Row[], substances: Names): boolean {
  if (substance) return HEADING.test(substance.text) && !substances.find(substance.text);
  return takings.every((taking) => !taking.substance) && Object.keys(rest).length > 0;
}

/** As in "Date (dd/mm/yy)". */
function orderInHeading({ columns }: Table): DateOrder | undefined {
  const [, first] = columns.find(({ name }) => name === 'date')?.unit?.match(/^(d|m|y)\1*[/.-][dm]/) ?? [];
  return ({ d: 'day first', m: 'month first', y: 'year first' } as const)[first as 'd' | 'm' | 'y'];
}

/** What has a meaning that may not be the one intended. */
function doubtRows({ rows }: Table, doses: LoggedDose[], findings: Findings): void {
  const twice = rows.find(({ date, ago, days_ago }) => date && (ago ?? days_ago))?.date;
  if (twice) findings.warn(twice, 'Where a row says how long ago it was, its date is left out.');
  const isWrittenByUs = rows.some(({ arithmetic }) => arithmetic);
  if (isWrittenByUs || rows.some(({ chance }) => chance))
    findings.notes.push('The chances written in the log are not read: they are worked out afresh.');
  const dayOf = ({ who, time }: LoggedDose) => `${startOfDay(time)} ${who}`;
  const timedDays = new Set(doses.filter(({ hasTimeOfDay }) => hasTimeOfDay).map(dayOf));
  const firstLines = new Map<string, number | undefined>();
  for (const dose of doses) {
    const key = fold([dose.time, dose.hasTimeOfDay, dose.who, dose.substances, dose.level?.text].join());
    if (!firstLines.has(key)) firstLines.set(key, dose.place.line);
    if (firstLines.get(key) !== dose.place.line && !isWrittenByUs)
      findings.warn(
        dose,
        'This row repeats one above, and counts as another dose. To say that it is meant, write "x2" on one row.',
      );
    if (!dose.hasTimeOfDay && timedDays.has(dayOf(dose)))
      findings.warn(dose, 'This dose has no time of day, so it keeps its place as written, and mixes with no other.');
  }
}
