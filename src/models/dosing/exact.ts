import type { Blend } from '../../rules/addiction/blend.ts';
import { Habits } from '../../rules/addiction/habits.ts';
import { type EarlierDoses, Points } from '../../rules/addiction/points.ts';
import type { Substance } from '../../rules/addiction/rules.ts';
import { Intake } from './intake.ts';
import type { Regimen, Taking } from './regimen.ts';

const MOST_STATES = 100_000;
const MOST_STEPS = 30_000_000;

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
        cures: regimen.drugs.filter((drug) => intake.cureDateOf(drug) <= date),
      });
    },
  });
  intake.begin();
  for (const { drug, time } of takings) intake.take(drug, time);
  intake.close();
  return doses;
}

export interface ExactRisk {
  /** The chance of a first addiction at each dose: a row per substance, then one for any. */
  readonly onsets: readonly Float64Array[];
  readonly addictions: number;
}

/** One way that a character's habits can stand, and its chance. */
interface State {
  readonly habits: Habits;
  readonly hasFormedAny: boolean;
  chance: number;
  /** Chance that has come in during this step, and must not be moved again in it. */
  incoming: number;
  readonly afterHit: State[];
  readonly afterCure: State[];
}

/** Follows every branch of every roll. Gives up, with undefined, past a bound on states or on steps. */
export function solveRisk(regimen: Regimen, doses: readonly FixedDose[]): ExactRisk | undefined {
  const { drugs, settings, rules } = regimen;
  const onsets = [...drugs, 'any'].map(() => new Float64Array(doses.length));
  const points = new Points(rules);
  const states = new Map<string, State>();
  let addictions = 0;
  let steps = 0;

  function stateAfter(habits: Habits, change?: (changed: Habits) => void): State {
    const changed = new Habits(drugs.length).copyFrom(habits);
    change?.(changed);
    const { key } = changed;
    if (!states.has(key)) {
      const hasFormedAny = drugs.some((drug) => changed.formed(drug));
      states.set(key, { habits: changed, hasFormedAny, chance: 0, incoming: 0, afterHit: [], afterCure: [] });
    }
    return states.get(key) as State;
  }

  function cured(state: State, drug: Substance): State {
    if (!state.habits.has(drug)) return state;
    state.afterCure[drug.index] ??= stateAfter(state.habits, (habits) => habits.cure(drug));
    return state.afterCure[drug.index];
  }

  function roll(state: State, chance: number, dose: FixedDose, at: number, fatigue: number): void {
    const target = state.habits.atRiskFrom(dose.blend);
    const hit = target ? chance * points.reckon(dose.blend, dose, state.habits, fatigue).chance : 0;
    state.incoming += chance - hit;
    if (target === undefined || hit === 0) return;
    state.afterHit[target.index] ??= stateAfter(state.habits, (habits) => habits.form(target));
    state.afterHit[target.index].incoming += hit;
    addictions += hit;
    if (!state.habits.formed(target)) onsets[target.index][at] += hit;
    if (!state.hasFormedAny) onsets[drugs.length][at] += hit;
  }

  const start = stateAfter(regimen.startingHabits);
  for (const [index, fatigue] of settings.fatigue.values.entries()) {
    for (const state of states.values()) state.chance = 0;
    start.chance = settings.fatigue.chances[index];
    for (const [at, dose] of doses.entries()) {
      steps += states.size;
      for (const state of states.values()) {
        if (state.chance > 0) roll(dose.cures.reduce(cured, state), state.chance, dose, at, fatigue);
      }
      if (states.size > MOST_STATES || steps > MOST_STEPS) return undefined;
      for (const state of states.values()) {
        state.chance = state.incoming;
        state.incoming = 0;
      }
    }
  }
  return { onsets, addictions };
}
