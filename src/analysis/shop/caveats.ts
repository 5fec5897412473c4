import type { Store } from '../../models/provisions.ts';
import { figure, list } from '../../text/wording.ts';
import type { Outfit } from './trip.ts';

/** What a shopping list takes for granted. */
export function tripCaveats(
  home: Outfit,
  carried: readonly (Store & { quantity: number })[],
  { isCutShort, characters }: { isCutShort: boolean; characters: number },
): string[] {
  const { settings, world } = home.simulation;
  const about = (test: (store: (typeof carried)[number]) => boolean, sentence: (names: string) => string) => {
    const names = [...new Set(carried.filter(test).map(({ item }) => item))];
    return names.length > 0 ? [sentence(list(names))] : [];
  };
  const { price_factor } = world.market.remoteness;
  const isScarce = ({ good, lot, quantity, have }: (typeof carried)[number]) =>
    quantity > have && (good.canRunShort(good.onSale) || (quantity - have) * lot > good.listing.stock);
  return [
    ...home.sections.flatMap(({ notes = [] }) => notes),
    ...about(
      ({ good }) => good.listing.isPriceAssumed,
      (names) => `Prices and weights are assumed for ${names}. Set your own under market.items.`,
    ),
    ...(price_factor === 1 ? [] : [`Prices are this market's, ${figure(price_factor)} times the ordinary ones.`]),
    ...about(
      isScarce,
      (names) =>
        `The market can run short of ${names}. It is assumed to have enough before the trip, at its usual prices.`,
    ),
    ...(isCutShort
      ? ['The search stopped at its bound, so less may do. Use fewer --characters to search further.']
      : []),
    ...(characters < settings.characters ? [`A list is made from at most ${figure(characters)} characters.`] : []),
  ];
}
