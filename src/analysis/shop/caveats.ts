import type { Store } from '../../models/provisions.ts';
import { figure, list } from '../../text/wording.ts';
import { countBefore, type Timing } from '../../world/timing.ts';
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
    ...home.sections.flatMap(({ section }) => earlyEnds(section, settings)),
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

/** An entry that stops early makes the list shorter than someone who expects it to go on would want. */
function earlyEnds(section: string, settings: Record<string, unknown> & { duration?: number }): string[] {
  const { schedule = [] } = settings[section] as { schedule?: Timing[] };
  const { duration = 0 } = settings;
  return schedule.flatMap((entry, at) =>
    countBefore(entry, duration) < countBefore({ ...entry, times: undefined }, duration)
      ? `${section}.schedule.${at} has had its "times" before the trip ends. To keep it going, add --set ${section}.schedule.${at}.times=`
      : [],
  );
}
