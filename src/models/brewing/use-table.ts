import type { PotionRules } from '../../rules/potions/rules.ts';
import { type Use, useDose } from '../../rules/potions/use.ts';

/** What comes of using a dose of one fidelity, worked out ahead for every roll. */
export class UseTable {
  private readonly uses: Use[] = [];

  constructor(fidelity: 'exact' | 'minor', rules: PotionRules) {
    for (let d20 = 1; d20 <= 20; d20++)
      this.uses.push(useDose(fidelity, d20, false, rules), useDose(fidelity, d20, true, rules));
  }

  at(d20: number, passed: boolean): Use {
    return this.uses[((d20 - 1) << 1) | Number(passed)];
  }
}
