import { FIDELITIES, type Fidelity } from '../../rules/potions/use.ts';
import { FLOAT_ZERO } from '../../text/float.ts';
import type { Market } from '../../world/market/market.ts';
import type { Recipe, Supply } from './formula.ts';

/** A way to brew a batch now. */
export class Batch {
  /** Its place in `FIDELITIES`. */
  readonly grade: number;
  readonly roll: number;
  readonly potency: number = FLOAT_ZERO;
  readonly hasSideEffects: boolean;
  private price = FLOAT_ZERO;
  private pricedIn = -1;

  constructor(
    readonly recipe: Recipe,
    readonly fidelity: Fidelity,
    readonly supplies: readonly Supply[],
  ) {
    this.grade = FIDELITIES.indexOf(fidelity);
    this.roll = recipe.reagent.roll;
    this.potency = recipe.reagent.potency;
    this.hasSideEffects = recipe.sideEffects.length > 0;
  }

  /** What one set costs today, if all of it is bought. */
  priceIn({ priceSeason }: Market): number {
    if (priceSeason !== this.pricedIn) {
      this.price = this.supplies.reduce((total, { good }) => total + good.price, 0);
      this.pricedIn = priceSeason;
    }
    return this.price;
  }
}
