import type { Stream } from '../dice/dice.ts';

/** Takes a dose. The draw named here decides the roll, if the dose opens a mix. */
export type Dose = (time: number, dice: Stream, occurrence: number, subDraw: number) => void;

/** How other sections reach a character's addictions, without knowing how those work. */
export interface Body {
  /** A way to give doses of a substance. Asking for one links the sections. */
  doseOf(substance: string): Dose;
  /** Whether any addiction weakens casting; if not, the losses are always 0. */
  readonly canWeaken: boolean;
  energyLossAt(time: number): number;
  skillLossAt(time: number): number;
}
