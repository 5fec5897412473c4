import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { warningsOf } from '../../src/analysis/header.ts';
import { run } from '../../src/analysis/run.ts';
import { faultOf, runOf } from '../support/house.ts';
import { engine, exactOf, HEALING, hunger, live, load, refusalOf } from '../support/scenarios.ts';

const SUBSTANCES = { hunger: { level: 5, force: 4 }, qat: { level: 2, force: 2, cure_after: '3 days' } };
const dosing = (schedule, rest = {}) => ({ fatigue: 5, substances: SUBSTANCES, schedule, ...rest });
const weekly = (times) => [{ take: 'hunger', every: '1 week', times }];
const house = (on, rest = {}) => ({ tracks: { x: 0, y: 0 }, on, ...rest });

describe('dosing', () => {
  test.each([
    ['points', 5],
    ['chance', 0.25],
    ['gap_days', 7],
    ['force', 4],
    ['level', 5],
    ['elapsed_days', 14],
    ['substance = "Hunger"', 1],
  ])('the third weekly dose has %s of %d', (name, value) => {
    expect(live({ dosing: dosing(weekly(3)), house: house({ dose: `set x to ${name}` }) })['house.x']).toBe(value);
  });

  test('the gap counts from the history, and from alike doses alone', () => {
    const history = [{ take: 'hunger', ago: '100 days' }];
    const source = {
      dosing: dosing([{ take: 'qat' }, { take: 'hunger', at: '1 day' }], { history }),
      house: { tracks: { gap: { per: 'substance' } }, on: { dose: 'set gap to gap_days' } },
    };
    expect(live(source)).toMatchObject({ 'house.gap.hunger': 101, 'house.gap.qat': 1e6 });
  });

  test('a chance that is set decides the roll, and the story gives both', () => {
    const totals = live({ dosing: dosing(weekly(2)), house: house({ dose: 'set chance to 7\nadd chance to x' }) });
    expect(totals).toMatchObject({ 'dosing.addictions': 1, 'house.x': 2 });
    expect(totals.story).toContain('so 0% by the book, and 100% by house rules');
  });

  test('a level that is set counts in later doses, and not in its own', () => {
    const on = { dose: 'set y to x\nset x to points\nset level to 2 * level + 1' };
    expect(live({ dosing: dosing(weekly(2)), house: house(on) })).toMatchObject({ 'house.y': -5, 'house.x': 6 });
  });

  test('doses of one substance at several levels are one other drug', () => {
    const schedule = [
      { take: 'qat', every: '1 day', times: 3 },
      { take: 'hunger', at: '3 days' },
    ];
    const on = { dose: 'set level to elapsed_days\nset x to points + fatigue' };
    expect(live({ dosing: dosing(schedule, { rules: { others_count: 'each' } }), house: house(on) })['house.x']).toBe(
      1,
    );
  });

  test('a rule sees a dose that was rolled before it, and its change of fatigue is too late for that one', () => {
    const rules = { look: 'set x to addicted("hunger")\nset fatigue to 100' };
    const source = {
      dosing: dosing(weekly(4)),
      house: house({}, { rules, schedule: [{ do: 'look', at: '22 days' }] }),
    };
    expect(live(source, { 'dosing.schedule.0': [0.9, 0.9, 0.9, 0.1] })['house.x']).toBe(1);
  });

  test('a cure comes on time, and can lead to a dose', () => {
    const on = { cure: 'add elapsed_days to x\ntake', addiction: 'add 1 to y', dose: 'set chance to 1' };
    const source = { duration: '9 days', dosing: dosing([], { addicted_to: ['qat'] }), house: house(on) };
    expect(live(source)).toMatchObject({ 'house.x': 3 + 6, 'house.y': 2, 'dosing.doses': 2 });
  });

  test('an outcome does not see a cure that falls at the duration', () => {
    const source = (duration) => ({
      duration,
      dosing: dosing([], { addicted_to: ['qat'] }),
      house: { outcomes: { hooked: 'addicted("qat")' } },
    });
    expect(['3 days', '4 days'].map((duration) => live(source(duration))['house.hooked'])).toEqual([1, 0]);
  });

  test('the substance in hand goes with a rule that is put on the clock', () => {
    const source = {
      duration: '1 week',
      dosing: dosing([{ take: 'hunger' }], { addicted_to: ['hunger', 'qat'] }),
      house: {
        on: { dose: 'do mend after 1 day' },
        rules: { mend: 'cure' },
        outcomes: { hooked: 'addicted("hunger")' },
      },
    };
    expect(live(source)).toMatchObject({ 'house.hooked': 0, 'dosing.days_addicted': 3 });
  });

  test.each([
    { on: { dose: 'set chance to chance / 2' } },
    { on: { dose: 'add 1 to level' } },
    { on: { addiction: 'cure' } },
    { rules: { r: 'add 1 to fatigue' }, schedule: ['r'] },
    { rules: { r: 'take "hunger"' }, schedule: ['r'] },
  ])("the book's exact risk is left out under %j", (own) => {
    expect(exactOf({ ...hunger(), house: own })).toBeUndefined();
  });

  test('a rule that only watches keeps the exact risk', () => {
    expect(exactOf({ ...hunger(), house: house({ dose: 'add chance to x' }) })).toBe(exactOf(hunger()));
  });

  test.each([{ dose: 'take' }, { dose: 'set chance to 1', addiction: 'cure', cure: 'take' }])(
    'hooks that set each other off are stopped and named: %j',
    async (on) => expect(await faultOf({ ...hunger(), house: { on } })).toMatch(/"on dose".* still going/),
  );
});

describe('brewing', () => {
  const brewing = {
    int: 0,
    spirit: 10,
    formulas: { healing: HEALING },
    schedule: [{ brew: 'healing', every: '1 day', times: 3 }],
  };
  const brewed = (on, faces) => live({ brewing, house: house(on) }, { 'brewing.schedule.0': faces });

  test('a bonus, or a change of INT, counts in the roll', () => {
    const on = {
      potion_roll: 'set bonus to 8\nadd 1 to int',
      potion_used: 'set x to 10 * x + passed\nadd natural to y',
    };
    const source = { brewing: { ...brewing, rules: { int_target: 12, minor_corruption: 1 } }, house: house(on) };
    expect(live(source, { 'brewing.schedule.0': [2, 2, 2] })).toMatchObject({ 'house.x': 11, 'house.y': 6 });
  });

  test('the names of a potion can be tested', () => {
    const test = 'formula = "healing" and reagent = "salt" and fidelity != "minor" and took_effect';
    expect(brewed({ potion_used: `add ${test} to x` }, [19, 19, 19])['house.x']).toBe(3);
  });

  test('Spirit that a rule takes is lost, and can stop the brewing', () => {
    expect(brewed({ potion_used: 'subtract 6 from spirit' }, [19, 19])).toMatchObject({
      'brewing.spirit_lost': 10,
      'brewing.blocked': 1,
    });
  });

  test('a batch that a rule blocks is not paid for', () => {
    expect(brewed({ brew: 'set blocked to 1' })).toMatchObject({ 'brewing.blocked': 3, 'brewing.spent': 0 });
  });
});

describe('casting', () => {
  const spells = {
    zap: { college: 'fire', cost: 2, prerequisites: 0 },
    mend: { college: 'healing', cost: 1, skill: 9 },
  };
  const cast = (name, on, rolls) =>
    live(
      {
        casting: { skill: 10, energy: 6, spells, schedule: [{ cast: name, every: '1 minute', times: 2 }] },
        house: house(on),
      },
      { 'casting.schedule.0': rolls },
    );

  test('a bonus counts in the roll, and one that leaves too little skill blocks the cast', () => {
    const on = { spell_roll: 'set bonus to if(college = "fire" and x = 0, 2, -8)', spell_cast: 'add success to x' };
    expect(cast('zap', on, [12])).toMatchObject({ 'house.x': 1, 'casting.blocked': 1 });
  });

  test("a change of skill moves every spell's", () => {
    expect(cast('mend', { spell_cast: 'add 2 to skill' }, [11, 11])['casting.successes']).toBe(1);
  });

  test('energy is what is left', () => {
    const totals = cast('zap', { spell_cast: 'set x to energy\nsubtract 3 from energy' }, [8]);
    expect(totals).toMatchObject({ 'house.x': 4, 'casting.blocked': 1 });
  });
});

test('the purse can be read and changed, and never falls below nothing', () => {
  const source = {
    market: { purse: 30 },
    house: house({}, { rules: { r: 'set x to purse\nsubtract 20 from purse' }, schedule: [{ do: 'r', times: 2 }] }),
  };
  expect(live(source)).toMatchObject({ 'house.x': 10, 'market.purse': 0 });
});

test.each([
  [{ on: { dos: 'stop' } }, 'Did you mean "dose"'],
  [{ on: { dose: 'set chanse to 0' } }, 'Did you mean "chance"'],
  [{ on: { dose: 'set points to 0' } }, 'can only be read'],
  [{ on: { dose: 'if substance = "hungre": stop' } }, 'Did you mean "hunger"'],
  [{ on: { cure: 'set chance to 0' } }, 'only in the text of on.dose'],
  [{ rules: { r: 'take' }, schedule: ['r'] }, 'for_each'],
  [{ outcomes: { hooked: 'addicted' } }, 'in hand'],
])('%j is refused', (own, why) => expect(refusalOf({ ...hunger(), house: own })).toContain(why));

test('a variant can add, replace or remove a hook', async () => {
  const { variants } = await runOf({
    ...hunger({ times: 4 }),
    house: house({ dose: 'add 1 to x' }),
    variants: {
      added: { 'house.on.dose/more': 'add 10 to x' },
      replaced: { 'house.on.dose': 'add 2 to x' },
      removed: { 'house.on.dose': null },
    },
  });
  expect(Object.values(variants).map(({ metrics }) => metrics['house.x'].mean)).toEqual([44, 8, 0]);
});

describe('the rules that are shipped', () => {
  const NAMES = ['tolerance', 'overdose', 'saving-throw', 'withdrawal'];
  const files = Object.fromEntries(NAMES.map((name) => [name, readFileSync(`scenarios/rules/${name}.yaml`, 'utf8')]));
  const habit = { duration: '8 weeks', characters: 300, ...hunger({ every: '20 hours', times: 3 }) };

  test('can all be extended at once, with every number shown as assumed until it is given', async () => {
    const scenario = load({ ...habit, extends: NAMES, house: { numbers: { will: 4 } } }, files);
    const { metrics, settings, warnings } = await run(scenario, engine);
    const numbers = Object.entries(settings).filter(([path]) => path.startsWith('house.numbers.'));
    expect(warnings).toEqual([]);
    expect(numbers.filter(([, { origin }]) => origin !== 'assumed')).toEqual([
      ['house.numbers.will', { value: 4, origin: 'scenario' }],
    ]);
    for (const name of ['tolerance.hunger', 'overdoses', 'saves', 'withdrawals'])
      expect(metrics[`house.${name}`].mean).toBeGreaterThan(0);
  });

  test('two files whose hooks replace each other are warned of', () => {
    const both = { a: { house: house({ dose: 'add 1 to x' }) }, b: { house: house({ dose: 'add 1 to y' }) } };
    const [{ message, place }] = warningsOf(load({ ...habit, extends: ['a', 'b'] }, both));
    expect([place.source, message]).toEqual(['b', expect.stringContaining('replaces the one in a')]);
  });
});
