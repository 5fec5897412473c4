import type { Spread } from '../../dice/spread.ts';
import type { Habits } from '../../rules/addiction/habits.ts';
import { Points, type Roll } from '../../rules/addiction/points.ts';
import { type SafeInterval, safeInterval } from '../../rules/addiction/safe-interval.ts';
import { sum, tidy } from '../../text/numbers.ts';
import { inDays } from '../../world/periods.ts';
import { arithmetic } from './arithmetic.ts';
import { type FixedDose, mixDoses, solveRisk } from './exact.ts';
import type { Regimen } from './regimen.ts';

export interface ForecastDose {
  dose: number;
  day: number;
  /** The chance at this dose, for someone not yet addicted, and the risk of addiction by now. */
  chance: number;
  risk: number;
  arithmetic: string;
}

/** The roll for a dose. Where fatigue varies, its terms are those of its median, and the chance is the mean. */
export function rollFor(regimen: Regimen, dose: FixedDose, habits: Habits, fatigues: Spread): Roll {
  const at = (fatigue: number) => new Points(regimen.rules).reckon(habits.toward(dose.blend), dose, fatigue);
  const chance = tidy(sum(fatigues.values.map((value, index) => at(value).chance * fatigues.chances[index])));
  return { sizes: at(fatigues.median).sizes, chance };
}

/** The exact course of a fixed schedule of one substance. The safe interval is that of the lowest fatigue. */
export function forecast(regimen: Regimen): { doses: ForecastDose[]; safe: SafeInterval | undefined } | undefined {
  if (!regimen.isFixed) return undefined;
  const { startingHabits, settings, rules, drugs } = regimen;
  const doses = mixDoses(regimen, regimen.fixedDoses(Infinity));
  const onsets = solveRisk(regimen, doses)?.onsets[drugs.length];
  if (onsets === undefined || doses.length === 0) return undefined;
  let risk = 0;
  return {
    doses: doses.map((dose, at) => {
      const roll = rollFor(regimen, dose, startingHabits, settings.fatigue);
      risk = Math.min(1, risk + onsets[at]);
      return {
        dose: at + 1,
        day: inDays(dose.date),
        chance: roll.chance,
        risk: tidy(risk),
        arithmetic: settings.fatigue.isFixed ? arithmetic(roll) : '',
      };
    }),
    safe: safeInterval(doses[0].blend, doses[0].otherDrugs, startingHabits, settings.fatigue.lowest, rules),
  };
}
