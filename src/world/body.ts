/** Takes a dose. `luck`, a fraction from the giver's own dice, decides the roll if the dose opens a mix. */
export type Dose = (time: number, luck: number) => void;

/** What addictions take from a caster. */
export interface Weakness {
  energyLoss: number;
  skillLoss: number;
}

/** How other sections reach a character's addictions, without knowing how those work. */
export interface Body {
  /** A way to give doses of a substance. Asking for one links the sections. */
  doseOf(substance: string): Dose;
  /** Whether any addiction weakens casting; if not, the losses are always 0. */
  readonly canWeaken: boolean;
  /** The answer holds only until the next call. */
  weaknessAt(time: number): Weakness;
}
