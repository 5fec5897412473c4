import type { PotionRules } from '../../rules/potions/rules.ts';
import { type Use, useDose } from '../../rules/potions/use.ts';

/** What comes of using a dose of one fidelity, worked out ahead for each natural and for any roll between. */
export class UseTable {
  private readonly uses: Use[];
  private readonly lowest: number;
  private readonly highest: number;

  constructor(fidelity: 'exact' | 'minor', rules: PotionRules) {
    this.lowest = rules.die.lowest;
    this.highest = rules.die.highest;
    this.uses = [this.lowest, this.lowest + 1, this.highest].flatMap((rolled) =>
      [false, true].map((passed) => useDose(fidelity, rolled, passed, rules)),
    );
  }

  at(rolled: number, passed: boolean): Use {
    return this.uses[((Number(rolled > this.lowest) + Number(rolled === this.highest)) << 1) | Number(passed)];
  }
}
