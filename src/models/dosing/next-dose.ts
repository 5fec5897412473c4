import type { Blend } from '../../rules/addiction/blend.ts';
import { cureDate } from '../../rules/addiction/habits.ts';
import { TERMS, type Term } from '../../rules/addiction/points.ts';
import { percent } from '../../text/wording.ts';
import { arithmetic, writtenSum } from './arithmetic.ts';
import { type FixedDose, mixDoses } from './exact.ts';
import { rollFor } from './forecast.ts';
import { type Drug, Regimen } from './regimen.ts';

/** An earlier dose that bears on the roll. Times are seconds from now. */
export interface Lingering {
  substance: string;
  taken: number;
  counts_as: 'alike' | 'other drug';
  level: number;
  /** The first moment at which it no longer counts. */
  until: number;
}

export interface NextDose {
  /** What the dose is, with anything just taken that it mixes with. */
  substance: string;
  /** False for one who is already addicted. */
  is_rolled: boolean;
  chance: number;
  terms: Record<Term['key'], number>;
  arithmetic: string;
  earlier: Lingering[];
  /** Seconds to wait until the dose carries no risk, if it carries one now and waiting helps. */
  safe_after: number | null;
}

/** The roll for taking these substances now, given the doses of the past. */
export function nextDose(regimen: Regimen, drugs: Drug[]): NextDose {
  const { fatigue } = regimen.settings;
  const rollAt = (time: number) => {
    const dose = mixDoses(
      regimen,
      drugs.map((drug) => ({ drug, time })),
    ).at(-1) as FixedDose;
    const habits = dose.cures.reduce((before, drug) => before.cure(drug), regimen.startingHabits);
    return {
      dose,
      isRolled: habits.toward(dose.blend).target !== undefined,
      roll: rollFor(regimen, dose, habits, fatigue),
    };
  };
  const { dose, isRolled, roll } = rollAt(0);
  const { chance, sizes } = roll;
  const past = mixDoses(new Regimen({ ...regimen.settings, history: [] }), regimen.past);
  const waits = momentsOfChange(regimen, past, rollAt(regimen.rules.mix_window).dose.blend);
  return {
    substance: dose.blend.name,
    is_rolled: isRolled,
    chance: isRolled ? chance : 0,
    terms: Object.fromEntries(TERMS.map(({ key, index }) => [key, sizes[index]])) as NextDose['terms'],
    arithmetic: fatigue.isFixed
      ? arithmetic(roll, true)
      : `${writtenSum(roll, true)} at the median fatigue; over all that it could be, ${percent(chance)}`,
    earlier: lingering(past, dose),
    safe_after: isRolled && chance > 0 ? firstWhere(waits, (time) => rollAt(time).roll.chance === 0) : null,
  };
}

/** Every time to come at which the roll for a blend could change: a mix closes, a dose stops counting, or a habit ends. */
function momentsOfChange(regimen: Regimen, past: FixedDose[], blend: Blend): number[] {
  const lastDoseOf = (drug: Drug) => past.findLast((old) => old.blend.has(drug))?.date ?? 0;
  const moments = [
    ...regimen.past.slice(-1).map(({ time }) => time + regimen.rules.mix_window),
    ...past.flatMap((old) => [regimen.rules.mix_window, old.blend.window, blend.window].map((wait) => old.date + wait)),
    ...regimen.drugs.flatMap((drug) => (drug.cureAfter ? cureDate(lastDoseOf(drug), drug.cureAfter.longest) : [])),
  ];
  return [...new Set(moments)].filter((time) => time > 0).sort((a, b) => a - b);
}

function lingering(past: FixedDose[], { blend, date }: FixedDose): Lingering[] {
  // The last of them is part of this dose if the two have mixed.
  const hasMixed =
    date < 0 ||
    (past.at(-1)?.date === date &&
      blend.taken.length > 1 &&
      past.at(-1)?.blend.taken.every(({ index }) => blend.taken.some((own) => own.index === index)));
  return (hasMixed ? past.slice(0, -1) : past)
    .map((old): Lingering => {
      const isAlike = old.blend.isLike(blend);
      const until = old.date + (isAlike ? blend : old.blend).window;
      return {
        substance: old.blend.name,
        taken: old.date,
        counts_as: isAlike ? 'alike' : 'other drug',
        level: old.blend.level,
        until,
      };
    })
    .filter(({ until }) => until > date);
}

/** Once the mix has closed, doses and habits only ever drop out, so halving finds the first safe time. */
function firstWhere(times: number[], holds: (time: number) => boolean): number | null {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(times[middle])) high = middle;
    else low = middle + 1;
  }
  return times[low] ?? null;
}
