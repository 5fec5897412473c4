import { parseDate } from '../../../text/dates.ts';
import { InputError } from '../../../text/problems.ts';
import { HOUR, MINUTE } from '../../../text/times.ts';
import type { Files } from '../../imports.ts';

export interface Clock {
  /** Since midnight. Undefined for a part of the day, such as "evening". */
  seconds?: number;
  /** `either` is a time such as 9:15, which is in the morning only if the log keeps a 24-hour clock. */
  half: 'stated' | 'either' | 'moot';
}

const PART_OF_DAY = `(?:in the |at |early |late )?(?:morning|afternoon|evening|eve|night|dawn|dusk|breakfast|lunch(?:time)?|dinner)|early|later?`;
const WITH_HALF = String.raw`\d{1,2}(?:[:.]\d\d){0,2} ?(?:[ap]\.?m\.?|in the (?:morning|afternoon|evening))`;
const WITH_COLON = String.raw`\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?z?`;
const HEDGE = /^(?:(?:at|about|around|approx\.?|c\.|ca\.?) |[~@] ?)+| ?-?ish$/g;

/** A time of day, where it shares a cell with a date. */
export const CLOCK_IN_DATE = new RegExp(
  `(?<=^|[ ,(])(?:(?:at|about|around) |[~@] ?)?(?:${WITH_HALF}|${WITH_COLON}|\\d{1,2}h\\d\\d|(?:12 )?(?:noon|midday|midnight)|${PART_OF_DAY})(?=$|[ ,)])`,
);
const IS_VAGUE = new RegExp(`^(?:${PART_OF_DAY}|am|pm|\\?+)$`);
const IN_FIGURES = new RegExp(`^${WITH_COLON} ?([ap]m)?$`);

/** Reads a folded time of day: `18:30`, `1830`, `6.30pm` or `noon`. */
export function readClock(typed: string, files: Files): Clock {
  if (IS_VAGUE.test(typed)) return { half: 'moot' };
  const text = typed
    .replace(HEDGE, '')
    .replace(/(?<=\d ?[ap])$/, 'm')
    .replace(/ in the (?:(morning)|afternoon|evening)$/, (_, morning) => (morning ? 'am' : 'pm'))
    .replace(/^(?!0\.)(\d{1,2})[.h]?(\d\d)(?: ?h(?:rs)?)?$/, '$1:$2')
    .replace(/^(\d{1,2})h$|^(1[3-9]|2[0-3])$/, '$1$2:00');
  if (/^(12 )?midnight$|^24:00$/.test(text))
    throw new InputError(`"${typed}" is ambiguous: it could start that day, or end it. Write 00:00 or 23:59.`);
  const [, bareHour] = text.match(/^([1-9]|1[0-2])(?: o'?clock)?$/) ?? [];
  if (bareHour) throw new InputError(`"${typed}" is ambiguous: it could be ${bareHour}am or ${bareHour}pm.`);
  const half = /[ap]\.?m/.test(text) ? 'stated' : /^([1-9]|1[01]):/.test(text) && !/h/.test(typed) ? 'either' : 'moot';
  const seconds = IN_FIGURES.test(text) ? inFigures(text) : inWords(text, files);
  if (seconds === undefined) throw new InputError(`"${typed}" is not a time of day. Write it as 18:30 or 6.30pm.`);
  return { seconds, half };
}

function inFigures(text: string): number | undefined {
  return /^([01]?\d|2[0-3])(:[0-5]\d){1,2}(?![:\d])/.test(text) ? parseDate(`1970-01-01 ${text}`) : undefined;
}

function inWords(text: string, files: Files): number | undefined {
  const { hour, minute = 0, day, weekday, rest } = files.readSpokenDate(text.replace('12 noon', 'noon'));
  const isClock = hour !== undefined && day === undefined && weekday === undefined && rest === '';
  return isClock && /[ap]\.?m|noon|midday/.test(text) ? hour * HOUR + minute * MINUTE : undefined;
}
