import type * as z from 'zod';
import type { TimeSpread } from '../dice/time-spread.ts';
import { fields } from '../input/containers.ts';
import { chance, gap, name, spread, time, timeSpread } from '../input/leaves.ts';
import { range } from '../text/numbers.ts';
import { DAY, HOUR, WEEK } from '../text/times.ts';

/** The keys that every schedule entry has. */
export const timingFields = {
  id: name({ about: 'A name by which paths can refer to this entry.' }).optional(),
  at: timeSpread({ about: 'When it first happens. Dice or a range are drawn once for each character.' }).prefault(0),
  every: gap({
    about: 'The time between repeats. Dice or a range, as in "1d4 days" or "2..5 days", are drawn for each gap.',
    label: 'interval',
    slider: [6 * HOUR, 4 * WEEK, 6 * HOUR],
    isFavourite: true,
  }).optional(),
  times: spread({
    about:
      'How many times it is planned. Dice or a range are drawn once for each character. Without it, repeats go on for the duration.',
    min: 0,
    slider: [1, 100, 1],
  }).optional(),
  chance: chance({ about: 'The chance of each one happening.' }).prefault(1),
  jitter: time({ about: 'Each one moves by up to this much either way.', slider: [0, 3 * DAY, HOUR] }).prefault(0),
};

const timingSchema = fields(timingFields, { about: 'When something happens.' });
export type Timing = z.output<typeof timingSchema>;

/** The first comes after one gap. */
export const repeating = (every: TimeSpread): Timing => ({ at: every, every, chance: 1, jitter: 0 });

/** The most occurrences that can be planned before `end`. */
export function countBefore({ at, every, times }: Timing, end: number): number {
  if (at.shortest >= end) return 0;
  if (every === undefined) return Math.min(times?.highest ?? 1, 1);
  return Math.min(times?.highest ?? Infinity, Math.ceil((end - at.shortest) / every.shortest));
}

export const hasRandomTimes = ({ at, every }: Timing): boolean => !at.isFixed || every?.isFixed === false;

export const hasDrawnCount = ({ times }: Timing): boolean => times?.isFixed === false;

/** Whether no dice move it or leave gaps in it, though they may say when it stops. */
export const isRegular = (timing: Timing): boolean =>
  timing.chance === 0 || (timing.chance === 1 && timing.jitter === 0 && !hasRandomTimes(timing));

/** Whether it happens at the same times for every character. */
export const isFixed = (timing: Timing): boolean =>
  timing.chance === 0 || (isRegular(timing) && !hasDrawnCount(timing));

/** The times of a regular entry, as far as it can go. */
export function fixedTimes(timing: Timing, end: number): number[] {
  const count = timing.chance === 0 ? 0 : countBefore(timing, end);
  return range(0, count - 1).map((occurrence) => timing.at.shortest + occurrence * (timing.every?.shortest ?? 0));
}
