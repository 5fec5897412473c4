import type { Blend } from './blend.ts';
import type { Substance } from './rules.ts';

const NOW = 1;
const EVER = 2;
const FORMED = 4;

/** What a character is and was addicted to. */
export class Habits {
  /** How many addictions there are now, and the fatigue that they cost. */
  count = 0;
  fatigueLoss = 0;
  private readonly flags: Uint8Array;

  constructor(substanceCount: number) {
    this.flags = new Uint8Array(substanceCount);
  }

  has(substance: Substance): boolean {
    return (this.flags[substance.index] & NOW) !== 0;
  }

  everHad(substance: Substance): boolean {
    return (this.flags[substance.index] & EVER) !== 0;
  }

  /** Whether the addiction came from a roll, and not with the character. */
  formed(substance: Substance): boolean {
    return (this.flags[substance.index] & FORMED) !== 0;
  }

  /** What a hit on this dose would addict to. Undefined means that the dose is not rolled. */
  atRiskFrom(dose: Blend): Substance | undefined {
    const { substances } = dose;
    for (let at = 0; at < substances.length; at++) if (!this.has(substances[at])) return substances[at];
    return undefined;
  }

  startWith(substance: Substance): void {
    if (this.has(substance)) return;
    this.flags[substance.index] |= NOW | EVER;
    this.count++;
    this.fatigueLoss += substance.fatigueLoss;
  }

  form(substance: Substance): void {
    this.startWith(substance);
    this.flags[substance.index] |= FORMED;
  }

  cure(substance: Substance): void {
    this.flags[substance.index] &= ~NOW;
    this.count--;
    this.fatigueLoss -= substance.fatigueLoss;
  }

  copyFrom(other: Habits): this {
    this.flags.set(other.flags);
    this.count = other.count;
    this.fatigueLoss = other.fatigueLoss;
    return this;
  }

  /** The same for equal habits, so that the exact calculation can merge them. */
  get key(): string {
    return this.flags.join('');
  }
}

/** An addiction ends this long after the last dose, before any dose at that same instant. */
export const cureDate = (substance: Substance, lastDose: number): number => lastDose + substance.cureAfter;
