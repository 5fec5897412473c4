import type * as z from 'zod';
import type { TimeSpread } from '../dice/time-spread.ts';
import { fields } from '../input/containers.ts';
import { chance, gap, name, time, timeSpread, whole } from '../input/leaves.ts';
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
  times: whole({
    about: 'How many times it is planned. Without it, repeats go on for the duration.',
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
  return every ? Math.min(times ?? Infinity, Math.ceil((end - at.shortest) / every.shortest)) : Math.min(times ?? 1, 1);
}

export const hasRandomTimes = ({ at, every }: Timing): boolean => !at.isFixed || every?.isFixed === false;

/** Whether it happens at the same times for every character. */
export const isFixed = (timing: Timing): boolean =>
  timing.chance === 0 || (timing.chance === 1 && timing.jitter === 0 && !hasRandomTimes(timing));

/** The times of a fixed entry. */
export function fixedTimes(timing: Timing, end: number): number[] {
  const count = timing.chance === 0 ? 0 : countBefore(timing, end);
  return range(0, count - 1).map((occurrence) => timing.at.shortest + occurrence * (timing.every?.shortest ?? 0));
}
