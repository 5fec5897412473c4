import { fold } from '../../text/names.ts';
import { marketSchema } from '../../world/market/schema.ts';
import type { Model } from '../model.ts';
import { EconomyLife } from './life.ts';

export const economy: Model<typeof marketSchema> = {
  title: 'Market',
  schema: marketSchema,
  prepare: (settings, world) => new EconomyLife(settings, world),
  unusedSettings({ items }, { world: { market, belongings, lists } }) {
    const carried = belongings.holdings.map(({ good }) => good.material);
    return [
      {
        keys: ['stock', 'distance', 'visit_every', 'supply', 'price_factor'],
        when: market.goods.length === 0,
        why: 'nothing is ever bought',
      },
      { keys: ['theft'], when: carried.length === 0, why: 'there is no kit or pantry to steal from' },
      ...Object.keys(items).map((name) => ({
        at: ['items', name],
        keys: ['weight'],
        when: !carried.some((material) => lists.traits.isCalled(material, fold(name))),
        why: 'only what is in a kit or a pantry is weighed',
      })),
    ];
  },
};
