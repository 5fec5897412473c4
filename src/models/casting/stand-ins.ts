import type { Material } from '../../rules/magic/traits.ts';
import type { Portion } from '../../rules/magic/worth.ts';
import type { Lore } from '../../world/lore.ts';
import type { Item, Kit } from './kit.ts';
import type { Occasion } from './occasion.ts';

/** More than any list is worth, so that every contribution shows. */
const AMPLE_NEED = 1000;

export interface StandIn {
  readonly item: Item;
  /** It makes up all of the lost item's worth, and not just some. */
  readonly isAsGood: boolean;
}

export const asPortion = (material: Material): Portion => ({ materials: [material], isMasala: false });

/** What the market sells for the lists that these occasions draw on, short of things too big to carry. */
export function materialsOnSale(occasions: readonly Occasion[], { colleges, traits }: Lore): Material[] {
  const entries = new Set(occasions.flatMap(({ allScales }) => allScales.flatMap((scale) => scale.entries)));
  return colleges.materialsFor([...entries]).filter((material) => !traits.isHuge(material));
}

/** For each starting item, the things that would help with every spell that it serves. Adds them to the kit, empty. */
export function findStandIns(kit: Kit, occasions: readonly Occasion[], lore: Lore): StandIn[][] {
  const offers = materialsOnSale(occasions, lore).map(asPortion);
  return kit.starting.map((item) => {
    const served = occasions.filter((occasion) => occasion.accepts(item));
    if (served.length === 0 || item.liesAbout) return [];
    const rest = kit.starting.filter((other) => other !== item);
    const missing = (added: Portion[]) =>
      served.map((occasion) => occasion.missingWith([...rest, ...added], AMPLE_NEED));
    const [without, withItem] = [missing([]), missing([item])];
    return offers
      .filter((offer) => served.every((occasion) => occasion.accepts(offer)))
      .flatMap((offer) => {
        const withOffer = missing([offer]);
        if (withOffer.some((left, at) => left === without[at])) return [];
        return [
          { item: kit.addEmpty(offer.materials[0]), isAsGood: withOffer.every((left, at) => left <= withItem[at]) },
        ];
      })
      .filter((standIn) => !kit.starting.includes(standIn.item));
  });
}
