import type { Market } from '../../world/market/market.ts';
import type { Account } from '../../world/purse.ts';
import type { Item, Kit } from './kit.ts';
import type { CastingNarrator } from './narrator.ts';
import type { CastingRecord } from './record.ts';
import type { StandIn } from './stand-ins.ts';

/** Refills the kit to how it started, as far as market and purse allow. */
export class Restocker {
  /** By starting item: what was last bought in its place. */
  private readonly replacements: (Item | undefined)[];

  /** `standIns` is empty for a caster who goes without. */
  constructor(
    private readonly kit: Kit,
    private readonly standIns: readonly (readonly StandIn[])[],
    private readonly pinchesPerOunce: number,
    private readonly account: Account,
    private readonly market: Market,
    private readonly record: CastingRecord,
    private readonly narrator: CastingNarrator | undefined,
  ) {
    this.replacements = standIns.map(() => undefined);
  }

  begin(): void {
    this.replacements.fill(undefined);
  }

  restock(time: number): void {
    const { starting } = this.kit;
    for (let at = 0; at < starting.length; at++) {
      const item = starting[at];
      const wanted = item.holding.full - item.holding.quantity;
      if (wanted > 0 && this.buy(item, wanted, time) < wanted) this.narrator?.couldNotRefill(item, time);
    }
    for (let at = 0; at < this.standIns.length; at++) {
      const { sort, holding } = starting[at];
      if (holding.quantity < (sort === 'expendable' ? holding.full : Math.min(1, holding.full)))
        this.replace(starting[at], time);
    }
  }

  private replace(lacking: Item, time: number): void {
    const amountOf = ({ sort }: Item) =>
      sort !== 'expendable' ? 1 : lacking.sort === 'expendable' ? lacking.holding.full : this.pinchesPerOunce;
    const current = this.replacements[lacking.index];
    if (current !== undefined) this.buy(current, amountOf(current) - current.holding.quantity, time, lacking);
    if (current !== undefined && current.holding.quantity > 0) return;

    const costOf = ({ item }: StandIn) => amountOf(item) * item.holding.lot * item.holding.good.price;
    const bought = this.standIns[lacking.index]
      .filter(({ item }) => item.holding.quantity === 0)
      .sort((a, b) => Number(b.isAsGood) - Number(a.isAsGood) || costOf(a) - costOf(b))
      .find(({ item }) => this.buy(item, amountOf(item), time, lacking) > 0);
    this.replacements[lacking.index] = bought?.item;
    if (bought) this.record.replacements.value++;
  }

  private buy(item: Item, wanted: number, time: number, inPlaceOf?: Item): number {
    const bought = item.holding.buy(wanted, this.account, this.market.visitAt(time));
    if (item.sort === 'expendable') this.record.pinchesBought.value += bought;
    if (bought > 0) this.narrator?.bought(item, bought, time, inPlaceOf);
    return bought;
  }
}
