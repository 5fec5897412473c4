import type * as z from 'zod';
import { fields } from '../input/containers.ts';
import { chance, gap, name, time, whole } from '../input/leaves.ts';
import { range } from '../text/numbers.ts';
import { DAY, HOUR, WEEK } from '../text/times.ts';

/** The keys that every schedule entry has. */
export const timingFields = {
  id: name({ about: 'A name by which paths can refer to this entry.' }).optional(),
  at: time({ about: 'When it first happens.' }).prefault(0),
  every: gap({
    about: 'The time between repeats, or a range such as "2 days..5 days" for random gaps.',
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

export const once = (at: number): Timing => ({ at, chance: 1, jitter: 0 });

export const repeating = (at: number, every: number): Timing => ({
  ...once(at),
  every: { shortest: every, longest: every },
});

/** The most occurrences that can be planned before `end`. */
export function countBefore({ at, every, times }: Timing, end: number): number {
  if (at >= end) return 0;
  return every ? Math.min(times ?? Infinity, Math.ceil((end - at) / every.shortest)) : Math.min(times ?? 1, 1);
}

export const hasRandomGaps = (timing: Timing): timing is Timing & Required<Pick<Timing, 'every'>> =>
  timing.every !== undefined && timing.every.shortest < timing.every.longest;

/** Whether it happens at the same times for every character. */
export const isFixed = (timing: Timing): boolean =>
  timing.chance === 0 || (timing.chance === 1 && timing.jitter === 0 && !hasRandomGaps(timing));

/** The times of a fixed entry. */
export function fixedTimes(timing: Timing, end: number): number[] {
  const count = timing.chance === 0 ? 0 : countBefore(timing, end);
  return range(0, count - 1).map((occurrence) => timing.at + occurrence * (timing.every?.shortest ?? 0));
}
