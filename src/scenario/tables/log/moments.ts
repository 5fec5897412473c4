import { type DateOrder, startOfDay } from '../../../text/dates.ts';
import { fold } from '../../../text/names.ts';
import { InputError } from '../../../text/problems.ts';
import { DAY, HOUR, parseTime } from '../../../text/times.ts';
import { list } from '../../../text/wording.ts';
import type { Files } from '../../imports.ts';
import { type Cell, isDitto, type Row } from '../cell.ts';
import type { Findings } from '../findings.ts';
import { Calendar } from './calendar.ts';
import { CLOCK_IN_DATE, type Clock, readClock } from './clock.ts';

export interface Moment {
  /** Seconds, as `parseDate` gives them; with no time of day, the day's start. With no `today`, the present is 0. */
  time: number;
  hasTimeOfDay: boolean;
}

const DAYS_BACK = new Map([
  ['today', 0],
  ['tonight', 0],
  ['now', 0],
  ['yesterday', DAY],
]);

const NEXT_DAY = /^((the )?(next|following) day|(the )?day after)$/;

/** A date cell's day and its time of day, either of which may be empty. */
function splitDate({ text: typed }: Cell): { day: string; clock: string } {
  const text = fold(typed).replace(/(?<=\d)t(?=\d)/, ' ');
  const clock = text.match(CLOCK_IN_DATE)?.[0] ?? '';
  const day = text
    .replace(CLOCK_IN_DATE, ' ')
    .replace(/[()]/g, ' ')
    .replace(/^[ ,-]+|[ ,.-]+$/g, '');
  // Spreadsheets write a plain date out with midnight after it.
  return { day: fold(day), clock: /^00:00(:00)?(\.0+)?z?$/.test(clock) ? '' : clock };
}

/** Says when each row of a log happened. Rows must be read from top to bottom, since a blank date means "as above". */
export class Moments {
  private readonly calendar: Calendar;
  private readonly clocks = new Map<string, Clock>();
  private readonly inEitherHalf: Cell[] = [];
  /** `faulty` spares the rows under a bad date a message each. */
  private dateAbove: Moment | 'faulty' | undefined;
  private clockAbove: number | undefined;

  constructor(
    rows: Row[],
    private readonly today: number | undefined,
    order: DateOrder | undefined,
    private readonly files: Files,
    private readonly findings: Findings,
  ) {
    const days = rows.flatMap(({ date }) => (date && !isDitto(date) ? splitDate(date).day : []));
    this.calendar = new Calendar(
      days.filter((day) => /\d/.test(day) && !day.endsWith(' ago')),
      today,
      order,
      files,
    );
  }

  /** Undefined for a row with a fault. */
  of(row: Row): Moment | undefined {
    const { time: timeCell, date } = row;
    const day = this.dateOf(row);
    const shared = date && !isDitto(date) ? splitDate(date) : undefined;
    const own =
      timeCell && !/^([-–—]|n\/a)$/i.test(timeCell.text) ? this.clockOf(fold(timeCell.text), timeCell) : undefined;
    const inDate = date && shared?.clock ? this.clockOf(shared.clock, date) : undefined;
    if (timeCell && own !== undefined && inDate !== undefined && own !== inDate)
      return this.findings.fault(timeCell, 'The date gives another time of day.');
    const clock = own ?? inDate;
    if (!shared?.day && clock !== undefined && clock < 6 * HOUR && (this.clockAbove ?? 0) >= 18 * HOUR)
      this.findings.warn(
        (timeCell ?? date) as Cell,
        'This takes the date above, so it comes before that row. If it was after midnight, give the new date.',
      );
    this.clockAbove = clock;
    if (day === undefined || clock === undefined) return day;
    const moment = { time: startOfDay(day.time) + clock, hasTimeOfDay: true };
    if (inDate !== undefined) this.dateAbove = moment;
    return moment;
  }

  /** Takes the only cell of a row as the date of the rows under it. False if it is no date, and then they need their own. */
  head(cell: Cell): boolean {
    this.clockAbove = undefined;
    try {
      this.dateAbove = this.readDay(splitDate(cell).day, cell);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.dateAbove = undefined;
    }
    return this.dateAbove !== undefined;
  }

  /** Says what only the whole column shows. */
  finish(): void {
    const years = [...this.calendar.assumedYears].sort().map(String);
    if (years.length > 0) this.findings.notes.push(`Dates with no year are taken to be in ${list(years)}.`);
    if ([...this.clocks.values()].some(({ half }) => half === 'stated'))
      for (const cell of this.inEitherHalf)
        this.findings.warn(cell, 'Other rows say am or pm, and this does not. It is taken for the morning.');
  }

  private dateOf(row: Row): Moment | undefined {
    const { ago, days_ago, date } = row;
    const cell = days_ago ?? ago ?? date;
    const text = cell === undefined || isDitto(cell) ? '' : cell === date ? splitDate(cell).day : fold(cell.text);
    if (cell !== undefined && text !== '') {
      const span = cell === days_ago && /\d$/.test(text) ? `${text} days` : text;
      const read = () => (cell === date ? this.readDay(text, cell) : this.readAgo(span));
      this.dateAbove = this.findings.attempt(cell, read) ?? 'faulty';
    }
    if (this.dateAbove === undefined)
      return this.findings.fault(
        cell ?? (Object.values(row)[0] as Cell),
        'This row has no date, and there is none above it.',
      );
    return this.dateAbove === 'faulty' ? undefined : this.dateAbove;
  }

  private readDay(text: string, { text: typed }: Cell): Moment | undefined {
    if (DAYS_BACK.has(text) || text.endsWith(' ago')) {
      const moment = this.readAgo(text);
      return moment.hasTimeOfDay ? moment : { ...moment, time: startOfDay(moment.time) };
    }
    if (NEXT_DAY.test(text)) return this.dayAfter(typed);
    const time = this.calendar.dayOf(text, typed);
    if (this.today === undefined)
      throw new InputError('Calendar dates need the date of day 0. Add "today: 2026-03-14" to the scenario.');
    return { time, hasTimeOfDay: false };
  }

  /** Under a faulty date it has none, and needs no message of its own. */
  private dayAfter(typed: string): Moment | undefined {
    const { dateAbove } = this;
    if (dateAbove === undefined) throw new InputError(`"${typed}" needs a date above it.`);
    return dateAbove === 'faulty' ? undefined : { time: startOfDay(dateAbove.time) + DAY, hasTimeOfDay: false };
  }

  private readAgo(text: string): Moment {
    const seconds = DAYS_BACK.get(text) ?? parseTime(text.replace(/ ago$/, '').replace(/^an? /, '1 '));
    return { time: (this.today ?? 0) - seconds, hasTimeOfDay: /^now$|\d ?h|hour/.test(text) || seconds % DAY !== 0 };
  }

  private clockOf(text: string, cell: Cell): number | undefined {
    if (isDitto(cell)) return this.clockAbove;
    const clock = this.clocks.get(text) ?? this.findings.attempt(cell, () => readClock(text, this.files));
    if (clock === undefined) return undefined;
    this.clocks.set(text, clock);
    if (clock.half === 'either') this.inEitherHalf.push(cell);
    if (clock.seconds === undefined)
      this.findings.warn(cell, `"${text}" names no hour, so the row has no time of day.`);
    return clock.seconds;
  }
}
