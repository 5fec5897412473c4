import { KeyedDice } from '../dice/keyed.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { settingsInForce } from '../scenario/settings.ts';
import { World } from '../world/world.ts';
import { compile } from './header.ts';

/** The names that a user can type, each with what it means. */
export const CATALOGUES = {
  metrics: (scenario: Scenario) =>
    compile(scenario).measures.map(({ name, unit, label, formula }) => ({ name, unit, meaning: formula ?? label })),

  settings: ({ data, assumed }: Scenario) =>
    settingsInForce(data, { withUnset: true, assumed }).map(
      ({ path, value, origin, declared: { about, choices } }) => ({
        path,
        value,
        origin: value === undefined ? 'not set' : origin,
        meaning: choices ? `${about} One of: ${choices.join(', ')}.` : about,
      }),
    ),

  traits(scenario: Scenario) {
    const { lists, market } = new World(compile(scenario).settings, new KeyedDice(''));
    return lists.traits.names.map((name) => {
      const material = lists.traits.material(name);
      const isExpendable = lists.traits.isExpendable(material);
      const { price, isPriceAssumed } = market.good(material, { isExpendable }).listing;
      const sort = isExpendable
        ? 'expendable'
        : lists.traits.isHuge(material)
          ? 'huge'
          : lists.traits.isShaped(material)
            ? 'shaped'
            : 'durable';
      return {
        name,
        sort,
        price,
        price_from: isPriceAssumed ? 'assumed' : 'scenario',
        implies: [...material.traits].slice(1),
      };
    });
  },

  colleges(scenario: Scenario) {
    const { colleges } = compile(scenario).world.lists;
    return colleges.names.toSorted().map((name) => ({ name, entries: colleges.entries(name).map(({ text }) => text) }));
  },
} satisfies Record<string, (scenario: Scenario) => object[]>;
