import fc from 'fast-check';
import { int, maybe, oneOf, some, timing } from './parts.ts';

const KIT = [
  'ruby',
  'silver ring',
  'crystal sphere',
  'fork',
  'stove',
  { item: 'torc', is: ['gold', 'iron', 'necklace'], worn: true },
  { item: 'amber', count: 2 },
  { item: 'poppy', ounces: 0.25 },
  { item: 'blend', mix: ['sage', 'pepper', 'poppy'], pinches: 7 },
  { item: 'curry', mix: ['pepper', 'ginger', 'saffron'], pinches: 4 },
  { item: 'boulder', is: ['stone'], huge: true },
  { item: 'granite', lies_about: true },
  { item: 'paw', is: ['bone'], of: 'wolf' },
  { item: 'graver', is: ['tool', 'jade'] },
  { item: 'toadstool', is: ['psychoactive'], pinches: 2 },
];

const COLLEGES = ['fire', 'fire', 'healing', 'earth', 'food', 'animal', 'body control', 'communication and empathy'];

/** They hang on each other in such a way that the smallest chain is not the greedy one. */
const BACKGROUND = {
  root: { college: 'plant', prerequisites: 1 },
  stem: { college: 'plant', requires: ['root'] },
  leaf: { college: ['plant', 'air'], requires: [{ any: ['stem', { advantage: 'green thumb' }] }] },
  gust: { college: 'air', prerequisites: 1 },
  takeover: { prerequisites: 5, tags: ['possession'] },
};
const REQUIREMENTS = [
  'stem',
  'takeover',
  { any: ['gust', 'stem'] },
  { any: [{ all: ['root', 'gust'] }, { advantage: 'magery' }] },
  { college: 'plant', count: 2 },
  { of: ['leaf', 'gust', 'stem'], count: 2 },
];

const spell = fc.record({
  college: fc.uniqueArray(oneOf(...COLLEGES), { minLength: 1, maxLength: 2 }),
  cost: int(0, 4),
  time: oneOf('1 second', '2 seconds'),
  skill: oneOf(undefined, undefined, undefined, 20, '9..16'),
  prerequisites: int(0, 5),
  requires: fc.subarray(REQUIREMENTS, { maxLength: 2 }),
  tags: oneOf([], [], ['seek', 'information'], ['blocking', 'harmful']),
});
const enchantment = spell.map((own) => ({ ...own, college: 'enchantment', enchants: 'first', requires: [] }));

const setting = {
  conditions: maybe(fc.subarray(['flame', 'underground', 'cave'])),
  subject: maybe(oneOf('wolf', 'self')),
};
const cast = oneOf('first', 'second', 'third', ['first', 'second'], { first: 1, second: 3, third: 1 });

export const casting = ({ section = {}, pepper = {}, entry = {} } = {}) =>
  fc.record({
    skill: oneOf(5, 12, 15, '8..22'),
    energy: oneOf(3, 10, '2d4'),
    mana: oneOf('normal', 'normal', 'normal', 'low'),
    fast_ready: maybe(oneOf(12, '1..14')),
    advantages: fc.subarray(['magery', 'green thumb']),
    ...setting,
    spells: fc.record({ first: spell, second: spell, third: enchantment }),
    background_spells: oneOf(BACKGROUND),
    kit: fc
      .tuple(fc.shuffledSubarray(KIT, { minLength: 3, maxLength: 10 }), fc.record(pepper))
      .map(([items, own]) => items.toSpliced(2, 0, { item: 'pepper', pinches: 3, ...own })),
    strategy: oneOf('durables first', 'expendables first', 'cheapest'),
    restock_every: maybe(oneOf('2 days', '1 week', '1d4 days')),
    when_sold_out: oneOf('go without', 'replace'),
    when_short: oneOf('cast', 'cast', 'wait'),
    patience: oneOf('2 days', '1d3 weeks'),
    schedule: some(fc.record({ cast, ...timing, ...setting, ...entry }), 3),
    rules: fc.record({
      prerequisites_per_ingredient: oneOf(2, 2, 4),
      skill_base: oneOf(12, 10),
      skill_step: oneOf(3, 2),
      pinches_per_ounce: oneOf(20, 8),
      cast_short: oneOf(true, true, false),
      penalty_per_missing: oneOf(2, 1),
      penalty_when_short: oneOf(0, 3),
      energy_per_missing: int(0, 1),
      energy_recovery: oneOf(0, '10 minutes', '1 day'),
      seek_needs_fork: fc.boolean(),
      psychoactives: fc.boolean(),
    }),
    ...section,
  });
