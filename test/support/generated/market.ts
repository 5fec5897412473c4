import fc from 'fast-check';
import { maybe, oneOf } from './parts.ts';

const SCARCE = ['troll blood', 'lizard tail', 'yarrow', 'salt', 'white wine', 'honey', 'spice', 'gem', 'flower', 'ash'];

const what = fc.oneof(
  { weight: 3, arbitrary: fc.record({ items: fc.subarray(SCARCE, { minLength: 1 }) }) },
  { weight: 1, arbitrary: fc.record({ college: oneOf('meta', 'healing', 'fire') }) },
);
const how = fc.record({
  supply: oneOf(0, 0.3, 1),
  price_factor: oneOf(1, 2, 0.5),
  from: oneOf(0, '2 days', '1d4 days'),
  until: maybe(oneOf('9 days')),
});
const when = oneOf({}, {}, { chance: 0.5, lasts: '3 days' }, { every: '3 days', chance: 0.6, lasts: '1d6 days' });
const shortage = fc.tuple(what, how, when).map((parts) => Object.assign({}, ...parts));

const ITEMS = {
  gem: { price: 40, supply: 0.5, stock: 1 },
  spice: { weight: 0.1, stock: 0.25 },
  ruby: 15,
  ash: { price: 12, supply: 0.6 },
  'troll blood': { price: 30, supply: 0.8 },
  generic: { price: 10, stock: 9 },
};

/** Sections buy from this without getting in each other's way. */
export const market = (section = {}) =>
  fc.record({
    shortages: fc.array(shortage, { maxLength: 3 }),
    distance: oneOf('town', 'town', 'village'),
    ...section,
  });

/** Here they share a purse, the stock and the thieves. */
export const tightMarket = market({
  items: fc.subarray(Object.entries(ITEMS)).map(Object.fromEntries),
  purse: maybe(oneOf(40, 400, '100..3000')),
  income: maybe(fc.record({ amount: oneOf('2d20'), every: oneOf('3 days', '1d4 days') })),
  stock: maybe(oneOf(0, 1, 2, 5)),
  distance: oneOf('town', 'town', 'town', 'village', 'frontier', 'wilderness'),
  visit_every: oneOf(undefined, undefined, '3 days'),
  theft: maybe(fc.record({ chance: oneOf(0.5), every: oneOf('2 days', '1d6 days') })),
});
