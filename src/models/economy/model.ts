import { roughMoney, roughTimes } from '../../text/averages.ts';
import { fold } from '../../text/names.ts';
import { list } from '../../text/wording.ts';
import { ASSUMED_PRICES } from '../../world/market/good.ts';
import { marketSchema } from '../../world/market/schema.ts';
import type { Model } from '../model.ts';
import { describeEconomy } from './describe.ts';
import { EconomyLife } from './life.ts';

export const economy: Model<typeof marketSchema, EconomyLife> = {
  title: 'Market',
  schema: marketSchema,
  recap({ 'market.spent': spent, 'market.thefts': thefts, 'market.purse': left }, measures) {
    const isAssumed = measures.some(({ name, label }) => name === 'market.spent' && label.endsWith(ASSUMED_PRICES));
    const facts = [
      `Spent ${roughMoney(spent)}${isAssumed ? ASSUMED_PRICES : ''}`,
      thefts > 0 && `was robbed ${roughTimes(thefts)}`,
      left !== undefined && `ended with ${roughMoney(left)}`,
    ];
    return `${list(facts.filter((fact) => fact !== false))}.`;
  },
  prepare: (settings, world) => new EconomyLife(settings, world),
  describe: describeEconomy,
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
