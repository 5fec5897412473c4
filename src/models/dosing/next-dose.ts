import { TERMS, type Term } from '../../rules/addiction/points.ts';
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
  const earlier = lingering(regimen, dose);
  const waits = [...new Set([regimen.rules.mix_window, ...earlier.map(({ until }) => until)])].sort((a, b) => a - b);
  return {
    substance: dose.blend.name,
    is_rolled: isRolled,
    chance: isRolled ? chance : 0,
    terms: Object.fromEntries(TERMS.map(({ key, index }) => [key, sizes[index]])) as NextDose['terms'],
    arithmetic: fatigue.isFixed ? arithmetic(roll, true) : `${writtenSum(roll, true)} at the median fatigue`,
    earlier,
    safe_after: isRolled && chance > 0 ? firstWhere(waits, (time) => rollAt(time).roll.chance === 0) : null,
  };
}

function lingering(regimen: Regimen, { blend, date }: FixedDose): Lingering[] {
  const past = mixDoses(new Regimen({ ...regimen.settings, history: [] }), regimen.past);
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

/** Doses only ever drop out, so the risk falls with waiting and halving finds the first safe time. */
function firstWhere(times: number[], holds: (time: number) => boolean): number | null {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(times[middle])) high = middle;
    else low = middle + 1;
  }
  return times[low] ?? null;
}
