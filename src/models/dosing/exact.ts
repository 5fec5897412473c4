import { Possibilities } from '../../dice/possibilities.ts';
import type { Blend } from '../../rules/addiction/blend.ts';
import type { Habits } from '../../rules/addiction/habits.ts';
import { type EarlierDoses, Points } from '../../rules/addiction/points.ts';
import type { Substance } from '../../rules/addiction/rules.ts';
import { Intake } from './intake.ts';
import type { Regimen, Taking } from './regimen.ts';

const MOST_STATES = 100_000;
const MOST_STEPS = 5_000_000;

/** A dose of the run, with all that does not depend on how earlier rolls went. */
export interface FixedDose extends EarlierDoses {
  readonly blend: Blend;
  readonly date: number;
  /** The substances whose cure date has come, so that any addiction to them ends first. */
  readonly cures: readonly Substance[];
}

export function mixDoses(regimen: Regimen, takings: readonly Taking[]): FixedDose[] {
  const doses: FixedDose[] = [];
  const intake = new Intake(regimen, {
    dosed(blend, date) {
      intake.history.lookBack(blend, date);
      const { alikeLevels, otherDrugs } = intake.history;
      doses.push({
        blend,
        date,
        alikeLevels,
        otherDrugs,
        cures: regimen.drugs.filter((drug) => intake.cures.of(drug) <= date),
      });
      return blend.level;
    },
  });
  intake.begin();
  for (const taking of takings) intake.takeFixed(taking);
  intake.close();
  return doses;
}

export interface ExactRisk {
  /** The chance of a first addiction at each dose: a row per substance, then one for any. */
  readonly onsets: readonly Float64Array[];
  readonly addictions: number;
}

/** Follows every branch of every roll. Gives up, with undefined, past a bound on states or on steps. */
export function solveRisk(
  regimen: Regimen,
  doses: readonly FixedDose[],
  onRoll?: (dose: number, points: Points, chanceOfIt: number) => void,
): ExactRisk | undefined {
  const { drugs, settings, rules, startingHabits } = regimen;
  const onsets = [...drugs, 'any'].map(() => new Float64Array(doses.length));
  const points = new Points(rules);
  let addictions = 0;
  let steps = 0;

  for (const [index, fatigue] of settings.fatigue.values.entries()) {
    let states = new Possibilities<Habits>([[startingHabits, settings.fatigue.chances[index]]]);
    for (const [at, dose] of doses.entries()) {
      states = states.advance((uncured, chance, next) => {
        const habits = dose.cures.reduce((before, drug) => before.cure(drug), uncured);
        const status = habits.toward(dose.blend);
        const { target } = status;
        const hit = target ? chance * points.reckon(status, dose, fatigue).chance : 0;
        if (target) onRoll?.(at, points, chance);
        next.add(habits, chance - hit);
        if (target === undefined || hit === 0) return;
        next.add(habits.form(target), hit);
        addictions += hit;
        if (!habits.formed(target)) onsets[target.index][at] += hit;
        if (!habits.hasFormedAny) onsets[drugs.length][at] += hit;
      });
      steps += states.size * (1 + dose.cures.length);
      if (states.size > MOST_STATES || steps > MOST_STEPS) return undefined;
    }
  }
  return { onsets, addictions };
}
