import fc from 'fast-check';
import { HEALING } from './scenarios.ts';

// Generators of whole scenarios, small enough to run by the hundred and odd enough to reach the corners.

const int = (min, max) => fc.integer({ min, max });
const oneOf = fc.constantFrom;
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const some = (arbitrary, most) => fc.array(arbitrary, { minLength: 1, maxLength: most });

const timing = {
  at: oneOf(0, '1h', '2h', '90 minutes', '1 day', '3 days'),
  every: oneOf('1h', '1 day', '2 days', '1 week', '1 day..4 days'),
  times: int(1, 12),
  chance: oneOf(1, 1, 0.6),
  jitter: oneOf(0, 0, '3h', '2 days'),
};

const DRUGS = ['ash', 'bloom', 'char'];
const drug = (more) =>
  fc.record({
    level: oneOf(1, 2, 2.5, 5),
    force: oneOf(0.5, 1, 2, 4),
    cure_after: maybe(oneOf('1 day', '6 days')),
    fatigue_loss: oneOf(0, 0, 2),
    ...more,
  });

export const dosing = ({ entry = {}, substance = {} } = {}) =>
  fc.record({
    fatigue: oneOf(0, 5, '3..12'),
    substances: fc.record(Object.fromEntries(DRUGS.map((name) => [name, drug(substance)]))),
    addicted_to: fc.subarray(DRUGS, { maxLength: 1 }),
    addicted_before: fc.subarray(DRUGS, { maxLength: 1 }),
    history: fc.array(fc.record({ take: oneOf(...DRUGS), ago: oneOf('1h', '3 days', '2 weeks') }), { maxLength: 2 }),
    schedule: some(fc.record({ take: fc.shuffledSubarray(DRUGS, { minLength: 1 }), ...timing, ...entry }), 3),
    rules: fc.record({
      window_edge: oneOf('exclusive', 'inclusive'),
      others_count: oneOf('once', 'each'),
      mix_from: oneOf('first', 'last'),
      mix_identity: oneOf('all', 'strongest'),
    }),
  });

export const brewing = ({ section = {}, formula = {} } = {}) =>
  fc.record({
    int: oneOf(0, 3, '-1..8'),
    spirit: maybe(int(1, 8)),
    precautions: oneOf(true, 0.5),
    strategy: oneOf('exact', 'substitute'),
    codify: fc.boolean(),
    formulas: fc
      .record({
        reagent: oneOf('salt', 'mercury'),
        extras: fc.subarray(['honey']),
        rarity: oneOf(1, 5),
        doses: int(1, 3),
        ...formula,
      })
      .map((own) => ({ healing: { ...HEALING, ...own } })),
    substitutions: fc.subarray([
      { replace: 'troll blood', with: 'lizard tail' },
      { replace: 'lizard tail', with: 'starfish arm' },
      { replace: ['yarrow', 'linen'], with: 'poultice' },
    ]),
    schedule: some(fc.record({ brew: oneOf('healing'), sets: int(1, 2), ...timing }), 2),
    rules: fc.record({
      deviation_side_effects: fc.boolean(),
      naturals_decide: fc.boolean(),
      corruption_stacks: fc.boolean(),
      int_target: oneOf(5, 15),
    }),
    ...section,
  });

const KIT = [
  'ruby',
  { item: 'torc', is: ['gold', 'iron', 'necklace'], worn: true },
  { item: 'amber', count: 2 },
  { item: 'pepper', pinches: 3 },
  { item: 'blend', mix: ['sage', 'pepper', 'poppy'], pinches: 7 },
  { item: 'boulder', is: ['stone'], huge: true },
];

export const casting = (section = {}) =>
  fc.record({
    skill: oneOf(5, 12, '8..18'),
    energy: oneOf(3, 10),
    spells: fc.record(
      Object.fromEntries(
        ['fire', 'healing', 'earth'].map((college) => [
          college,
          fc.record({ college: oneOf(college), cost: int(0, 4), prerequisites: int(0, 7) }),
        ]),
      ),
    ),
    kit: fc.shuffledSubarray(KIT),
    restock_every: maybe(oneOf('2 days', '1 week')),
    schedule: some(fc.record({ cast: oneOf('fire', 'healing', 'earth'), ...timing }), 3),
    rules: fc.record({
      cast_short: fc.boolean(),
      energy_per_missing: int(0, 1),
      energy_recovery: oneOf('10 minutes', '1 day'),
    }),
    ...section,
  });

export const market = (section = {}) =>
  fc.record({
    shortages: fc.array(
      fc.record({
        items: fc.subarray(['troll blood', 'lizard tail', 'yarrow', 'salt', 'spice', 'gem', 'ash'], { minLength: 1 }),
        supply: oneOf(0, 0.3),
        price_factor: oneOf(1, 2),
        from: oneOf(0, '2 days'),
        until: maybe(oneOf('9 days')),
      }),
      { maxLength: 2 },
    ),
    ...section,
  });

/** Every section, every link and every reaction. */
export const campaign = fc.record({
  duration: oneOf('3 weeks', '8 weeks'),
  dosing: dosing({ substance: { craving: maybe(oneOf('2 days')), energy_loss: oneOf(0, 3), skill_loss: oneOf(0, 2) } }),
  brewing: brewing({
    formula: { addictive: maybe(oneOf('ash')), steep: oneOf(0, '2 days') },
    section: {
      strategy: oneOf('substitute', 'improvise', 'research'),
      goal: oneOf('cheapest', 'fewest components'),
      pantry: oneOf({}, { yarrow: 3 }),
    },
  }),
  casting: casting({
    when_sold_out: oneOf('go without', 'replace'),
    when_short: oneOf('cast', 'wait'),
    strategy: oneOf('cheapest', 'expendables first'),
    fast_ready: maybe(oneOf(12)),
  }),
  elixirs: fc.record({
    skill: int(2, 15),
    recipes: oneOf({ salve: { type: 'medical', cost: 60 } }),
    schedule: some(fc.record({ brew: oneOf('salve'), ...timing }), 1),
  }),
  market: market({
    purse: oneOf(0, 40, '100..900'),
    income: maybe(oneOf({ amount: '2d20', every: '3 days' })),
    stock: maybe(int(0, 3)),
    distance: oneOf('town', 'frontier'),
    theft: maybe(oneOf({ chance: 0.3, every: '4 days' })),
  }),
});
