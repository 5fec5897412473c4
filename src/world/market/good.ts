import type { Stream } from '../../dice/dice.ts';
import type { Material } from '../../rules/magic/traits.ts';
import type { Shortage } from './shortage.ts';

/** What the scenario and the bundled tables say of a good, before shortages. */
export interface Listing {
  price: number;
  isPriceAssumed: boolean;
  weight: number;
  /** Where the market sets it, this replaces a formula's rarity. */
  supply: number | undefined;
  stock: number;
}

export interface Remoteness {
  visit_every: number;
  supply: number;
  price_factor: number;
}

const CRUMB = 1e-9;

/** One thing that the market sells, as one character finds it. */
export class Good {
  /** What distance and the shortages in force do to it. */
  priceFactor = 1;
  price = 0;
  private supplyFactor = 1;
  private readonly isSupplySet: boolean;
  private soldAtVisit = -1;
  private sold = 0;

  constructor(
    readonly material: Material,
    readonly listing: Listing,
    readonly shortages: readonly Shortage[],
    private readonly remoteness: Remoteness,
    private readonly dice: Stream,
  ) {
    this.isSupplySet = listing.supply !== undefined;
    this.begin();
  }

  get name(): string {
    return this.material.name;
  }

  /** Whether anything but money could ever keep a buyer from it. */
  canRunShort(commonness: number): boolean {
    const usual = (this.listing.supply ?? commonness) * this.remoteness.supply;
    return usual < 1 || this.listing.stock < Infinity || this.shortages.some(({ supply }) => supply < 1);
  }

  begin(): void {
    this.soldAtVisit = -1;
    this.refresh();
  }

  refresh(): void {
    this.supplyFactor = this.remoteness.supply * (this.listing.supply ?? 1);
    this.priceFactor = this.remoteness.price_factor;
    for (const shortage of this.shortages) {
      if (shortage.strikes === 0) continue;
      this.supplyFactor *= shortage.supply;
      this.priceFactor *= shortage.priceFactor;
    }
    this.price = this.listing.price * this.priceFactor;
  }

  /** One draw per visit serves every section. `commonness` is the chance where the market sets none. */
  isOnSale(visit: number, commonness: number): boolean {
    const chance = this.isSupplySet ? this.supplyFactor : this.supplyFactor * commonness;
    return chance === 1 || this.dice.fraction(visit, 0) < chance;
  }

  stockLeft(visit: number): number {
    return visit === this.soldAtVisit ? Math.max(0, this.listing.stock - this.sold) : this.listing.stock;
  }

  /** How many lots of the given size the stock and the money allow, if it is on sale. */
  lotsWithin(money: number, lot: number, visit: number): number {
    const affordable = this.price === 0 ? Infinity : money / this.price;
    return Math.floor(Math.min(affordable, this.stockLeft(visit)) / lot + CRUMB);
  }

  sell(units: number, visit: number): void {
    if (this.listing.stock === Infinity) return;
    this.sold = visit === this.soldAtVisit ? this.sold + units : units;
    this.soldAtVisit = visit;
  }
}
