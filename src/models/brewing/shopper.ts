import { fold } from '../../text/names.ts';
import type { Holding } from '../../world/belongings.ts';
import { DecisionTree, type Witness } from '../../world/decision-tree.ts';
import type { Account } from '../../world/purse.ts';
import type { World } from '../../world/world.ts';
import type { Formula, Supply } from './formula.ts';
import { type Batch, Larder } from './larder.ts';
import type { BrewingSettings } from './schema.ts';

/** Gathers a brewer's components, from the pantry first and then from the market. */
export class Shopper implements Witness {
  private readonly larders: DecisionTree<Larder>[];
  private readonly pantry: { holding: Holding; commonness: number }[] = [];
  /** The errand in hand. */
  private supplies: readonly Supply[] = [];
  private sets = 1;
  private visit = 0;

  constructor(
    formulas: readonly Formula[],
    pantry: BrewingSettings['pantry'],
    private readonly account: Account,
    private readonly world: World,
  ) {
    const canLack = ({ good, commonness }: Supply) => world.purse.isLimited || good.canRunShort(commonness);
    this.larders = formulas.map(
      (formula) => new DecisionTree((ask) => new Larder(formula, (supply) => !canLack(supply) || ask(supply.index))),
    );
    for (const [item, sets] of Object.entries(pantry)) {
      const supplies = formulas.flatMap((formula) => formula.supplies).filter(({ good }) => good.name === fold(item));
      if (supplies.length === 0) {
        world.remarks.warn(['brewing', 'pantry', item], `No formula or substitution uses ${item}.`);
        continue;
      }
      const holding = world.belongings.hold(supplies[0].good, sets, 1);
      for (const supply of supplies) supply.pantry = holding;
      this.pantry.push({ holding, commonness: Math.max(...supplies.map(({ commonness }) => commonness)) });
    }
  }

  survey(formula: Formula, sets: number, time: number): Larder {
    this.supplies = formula.supplies;
    this.sets = sets;
    this.visit = this.world.market.visitAt(time);
    return this.larders[formula.index].consult(this);
  }

  answer(question: number): boolean {
    const supply = this.supplies[question];
    const { good } = supply;
    const toBuy = this.toBuy(supply);
    const isWithinMeans = toBuy <= good.stockLeft(this.visit) && this.account.canPay(toBuy * good.price);
    return toBuy === 0 || (isWithinMeans && good.isOnSale(this.visit, supply.commonness));
  }

  /** Takes what the batch needs, after a `survey`. If the purse cannot cover it all, nothing is taken. */
  gather({ supplies }: Batch, time: number): boolean {
    let cost = 0;
    for (let at = 0; at < supplies.length; at++) cost += this.toBuy(supplies[at]) * supplies[at].good.price;
    if (!this.account.canPay(cost)) return false;
    this.account.pay(cost, time);
    for (let at = 0; at < supplies.length; at++) {
      const supply = supplies[at];
      const bought = this.toBuy(supply);
      supply.good.sell(bought, this.visit);
      supply.pantry?.remove(this.sets - bought, time);
    }
    return true;
  }

  topUpPantry(time: number): void {
    for (let at = 0; at < this.pantry.length; at++) {
      const { holding, commonness } = this.pantry[at];
      holding.buy(holding.full - holding.quantity, this.account, time, this.world.market.visitAt(time), commonness);
    }
  }

  private toBuy({ pantry }: Supply): number {
    return pantry === undefined ? this.sets : Math.max(0, this.sets - pantry.quantity);
  }
}
