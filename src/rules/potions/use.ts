import type { PotionRules } from './rules.ts';

export const FIDELITIES = ['exact', 'minor', 'major'] as const;
export type Fidelity = (typeof FIDELITIES)[number];

/** What comes of using a dose. Minor and major corruption can both apply, by a ruling. */
export interface Use {
  readonly passed: boolean;
  /** Each of these is 0 or 1, so that it can be added up with no branch for the processor to guess wrong. */
  readonly effects: number;
  readonly minorCorruptions: number;
  readonly majorCorruptions: number;
  readonly usedUp: number;
}

/** `modifier` is the brewer's INT plus the reagent's `roll`. */
export const passes = (d20: number, modifier: number, rules: PotionRules): boolean =>
  rules.naturals_decide && (d20 === 1 || d20 === 20) ? d20 === 20 : d20 + modifier >= rules.int_target;

/** A major deviation gets no roll, and never works. */
export function useDose(fidelity: 'exact' | 'minor', d20: number, passed: boolean, rules: PotionRules): Use {
  const hasSideEffects = fidelity === 'exact' || rules.deviation_side_effects;
  return {
    passed,
    effects: Number(fidelity === 'exact' || passed),
    minorCorruptions: Number(hasSideEffects && !passed && (d20 !== 1 || rules.corruption_stacks)),
    majorCorruptions: Number(hasSideEffects && d20 === 1),
    usedUp: Number(!(hasSideEffects && d20 === 20)),
  };
}

export function label(formula: string, fidelity: Fidelity, int: number): string {
  return `Potion of ${formula} (${fidelity}, ${int < 0 ? '−' : '+'}${Math.abs(int)})`;
}
