import type { Good } from '../../world/market/good.ts';
import { type Provisions, type Store, soldFromStock, stockSettings } from '../provisions.ts';
import type { ElixirsLife } from './life.ts';

/** A third is filled by value, so any material of its list costs the same. The dearest by the ounce weighs least. */
export function elixirsProvisions({ recipes, blocked, world }: ElixirsLife): Provisions {
  const isByOunce = ({ material }: Good) => world.lists.traits.isExpendable(material);
  const worthByWeight = ({ listing }: Good) => listing.price / listing.weight;
  const bestOf = (goods: Good[]) =>
    goods
      .filter(({ listing }) => listing.price > 0 && listing.supply !== 0)
      .sort((a, b) => Number(isByOunce(b)) - Number(isByOunce(a)) || worthByWeight(b) - worthByWeight(a))
      .slice(0, 1);
  const chosen = recipes.flatMap(({ sources }) =>
    (['forMeta', 'forCollege'] as const).flatMap((third) =>
      bestOf(sources.filter((source) => source[third]).map(({ good }) => good)),
    ),
  );
  const stores = [...new Set(chosen)].map(
    (good): Store => ({
      item: good.name,
      unit: isByOunce(good) ? 'ounce' : 'piece',
      good,
      lot: 1,
      have: 0,
      isStock: true,
      used: () => soldFromStock(good),
    }),
  );
  return {
    stores,
    setbacks: [blocked],
    settingsFor: (quantities) => stockSettings(stores, quantities),
    notes: [
      "An elixir's generic third is local supplies, which are assumed to be found on the way, at their usual cost. For the other thirds, the same value of anything on their lists will do.",
    ],
  };
}
