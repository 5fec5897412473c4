import type { PotionRules } from './rules.ts';

export const FIDELITIES = ['exact', 'minor', 'major'] as const;
export type Fidelity = (typeof FIDELITIES)[number];

/** What comes of using a dose. `minorCorruption` and `majorCorruption` can both apply, by a ruling. */
export interface Use {
  readonly passed: boolean;
  readonly takesEffect: boolean;
  readonly minorCorruption: boolean;
  readonly majorCorruption: boolean;
  readonly usedUp: boolean;
}

/** A major deviation gets no roll, and never works. `modifier` is the brewer's INT plus the reagent's `roll`. */
export const useDose = (fidelity: 'exact' | 'minor', d20: number, modifier: number, rules: PotionRules): Use => {
  const decidedByDie = rules.naturals_decide && (d20 === 1 || d20 === 20);
  const passed = decidedByDie ? d20 === 20 : d20 + modifier >= rules.int_target;
  const hasSideEffects = fidelity === 'exact' || rules.deviation_side_effects;
  return {
    passed,
    takesEffect: fidelity === 'exact' || passed,
    minorCorruption: hasSideEffects && !passed && (d20 !== 1 || rules.corruption_stacks),
    majorCorruption: hasSideEffects && d20 === 1,
    usedUp: !(hasSideEffects && d20 === 20),
  };
};

export function label(formula: string, fidelity: Fidelity, int: number): string {
  return `Potion of ${formula} (${fidelity}, ${int < 0 ? '−' : '+'}${Math.abs(int)})`;
}
