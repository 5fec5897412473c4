import { describe, expect, test } from 'vitest';
import { compile, headerOf } from '../../src/analysis/header.ts';
import { MORE_KINDS, OTHER_NAMES } from '../../src/rules/magic/everyday-table.ts';
import { Diagnostics } from '../../src/world/diagnostics.ts';
import { IngredientLists } from '../../src/world/ingredient-lists.ts';
import { live, load, refusalOf } from '../support/scenarios.ts';

/** One spell that needs ten ingredients. */
const caster = (college, section, spell = {}, name = 'it') => ({
  casting: { spells: { [name]: { college, cost: 1, prerequisites: 20, ...spell } }, ...section },
});
const worthIn = (source) => 10 - live(source)[`casting.shortfall.${Object.keys(source.casting.spells)[0]}`];
const header = (source) => headerOf(load(source));

describe('a kit', () => {
  test.each([
    ['air', ['a sword', 'Feathers'], 2],
    ['air', ['an old silver rod'], 1],
    ['fire', ['a torch', 'rubies'], 3],
    ['fire', ['gold coins', 'iron dagger'], 2],
    ['fire', ['fire opal', 'iron rations', 'fake ruby', 'unlit torch'], 0],
    ['food', ['cauldron', 'a pinch of nutmeg', 'cloves', 'wooden casket'], 5],
    ['earth', ['a rock', 'basalt', 'slate', 'garnets'], 4],
    ['earth', ['a rock', 'pebbles'], 1],
    ['knowledge', ['polished quartz sphere'], 10],
    ['knowledge', ['crystal ball'], 10],
    ['knowledge', ['granite sphere'], 0],
    ['illusion and creation', ['smoke', 'silk banner', 'blue staff'], 3],
    ['water', ['a silver ring, set with turquoise', 'fish scales'], 4],
    ['healing', ['olive oil', 'vial of holy water', 'white linen'], 3],
    ['healing', ['lamp oil'], 0],
    ['necromantic', ['human skull', 'dirt from a grave'], 3],
    ['movement', ['knives', 'oak wand'], 2],
    ['mind control', ['blood stone', 'polished copper disc'], 2],
    ['plant', [{ item: 'crook', is: ['wooden', 'staves'] }], 1],
  ])('for %s, %j is worth %i', (college, kit, worth) => expect(worthIn(caster(college, { kit }))).toBe(worth));

  test('a guess is shown as assumed, and a plural or an article is none', () => {
    const { caveats, warnings } = header(caster('air', { kit: ['a sword', 'the feathers'] }));
    expect([caveats, warnings]).toEqual([['From the names alone, it is assumed that "a sword" counts as blade.'], []]);
  });

  test("the scenario's own word comes first", () => {
    expect(worthIn({ ...caster('air', { kit: ['sword'] }), traits: { sword: 'ring' } })).toBe(0);
    expect(worthIn(caster('air', { kit: [{ item: 'sword', is: 'ring' }] }))).toBe(0);
    expect(worthIn({ ...caster('air', { kit: ['sky-iron ring'] }), traits: { 'sky-iron': 'quartz' } })).toBe(1);
  });

  test('smoke is never broken', () => {
    const totals = live(
      caster('illusion and creation', { kit: ['smoke'], schedule: 'it' }, { prerequisites: 2, time: 0 }),
      {
        'casting.schedule.0': [18],
      },
    );
    expect([totals['casting.short'], totals['casting.items_lost']]).toEqual([0, 0]);
  });

  test.each([
    ['rubby ring', 'Part of "rubby ring" counts for nothing: "rubby". Did you mean "ruby"?'],
    ['iron rations', '"iron rations" is not a known trait, so it counts for nothing.'],
    ['jasper', 'No spell here can use jasper, so it counts for nothing. It can serve spells of animal or earth.'],
  ])('%s brings a warning', (item, message) =>
    expect(header(caster('water', { kit: [item] })).warnings).toEqual([expect.stringContaining(message)]),
  );
});

test('conditions go by everyday names too', () =>
  expect(worthIn(caster('fire', { conditions: ['a lit torch', 'burning building'] }))).toBe(3));

test.each([
  [{ conditions: 'cave' }, {}, 'No spell that is cast there can use the condition "cave"'],
  [{ conditions: 'a boulder' }, {}, 'Put a thing that is at hand in the kit'],
  [{}, { tags: 'harmful' }, 'The list for it has nothing for the tag "harmful"'],
])('what no spell uses says so: %j %j', (section, spell, message) =>
  expect(header(caster('fire', section, spell)).warnings).toEqual([expect.stringContaining(message)]),
);

describe("a spell's name", () => {
  const seeker = (spell) => caster('water', { kit: 'fork' }, spell, 'Seek Water');

  test('gives its tags, as assumed', () => {
    expect(worthIn(seeker())).toBe(10);
    expect(header(seeker()).caveats).toEqual([expect.stringContaining('assumed that "Seek Water" is tagged seek')]);
  });

  test('unless tags are given', () =>
    expect([[], ['blocking'], ['seeking']].map((tags) => worthIn(seeker({ tags })))).toEqual([0, 0, 10]));

  test('even in the background of a chain', () => {
    const section = { kit: 'crystal sphere', background_spells: { possession: {} } };
    expect(worthIn(caster('communication and empathy', section, { prerequisites: 19, requires: 'possession' }))).toBe(
      3,
    );
  });
});

describe('the market', () => {
  const shop = (market) => ({
    brewing: { formulas: { it: { components: ['nutmeg', 'ruby', 'toadstools'] } }, schedule: 'it' },
    market,
  });

  test.each(['spices', 'Gemstones', 'rubies', 'a toadstool'])('a shortage of %s bites', (items) => {
    const source = shop({ shortages: { items, supply: 0 } });
    expect([live(source)['brewing.blocked'], header(source).warnings]).toEqual([1, []]);
  });

  test('prices go by everyday names, and a guess is shown', () => {
    const source = shop({ items: { spices: 100, rubies: 20, toadstool: 3 } });
    expect(live(source)['brewing.spent']).toBe(123);
    expect(header(source).caveats).toEqual([expect.stringContaining('"nutmeg" counts as spice')]);
  });

  test('the price of a rock is not that of every stone', () =>
    expect(live(shop({ items: { rock: 1 } }))['brewing.spent']).toBe(210));

  test('items that nothing buys are named in one warning', () =>
    expect(header(shop({ items: { jade: 1, walrus: 2 } })).warnings).toEqual([
      expect.stringContaining('Nothing that this scenario buys is "jade" or "walrus"'),
    ]));
});

test.each([
  ['Medical Elixirs', 'medical'],
  ['elixir of combat ability', 'combat abilities'],
  ['Skills & Physical Abilities', 'skills and physical abilities'],
  ['detection', 'analysis'],
])('%s is a type of elixir', (type, meant) => {
  const { settings } = compile(load({ elixirs: { skill: 12, recipes: { it: { type, cost: 3 } } } }));
  expect(settings.elixirs.recipes.it.type).toBe(meant);
});

test('frequency is the time to steep: typed, inherited or set', () => {
  const formula = (own) => ({ brewing: { formulas: { it: { components: 'soot', ...own } } } });
  const steep = (...given) => load(...given).data.brewing.formulas.it.steep;
  const [slow, quick] = [formula({ Frequency: '2 days' }), formula({ steep: '1h' })];
  expect(steep(slow)).toBe('2 days');
  expect(steep({ extends: 'base', ...slow }, { base: quick })).toBe('2 days');
  expect(steep(quick, {}, { 'brewing.formulas.it.frequency': '3h' })).toBe('3h');
  expect(refusalOf(formula({ frequency: '1h', steep: '2h' }))).toContain('"steep" is given twice');
});

test('every entry of the tables leads to a trait or a condition', () => {
  const { traits } = new IngredientLists({ traits: {}, colleges: {} }, new Diagnostics());
  const leadsOn = (name) => [...traits.implied([name])].some((trait) => traits.knows(trait));
  expect(Object.keys({ ...OTHER_NAMES, ...MORE_KINDS }).filter((name) => !leadsOn(name))).toEqual([]);
});
