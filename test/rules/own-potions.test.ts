import { describe, expect, test } from 'vitest';
import { compile } from '../../src/analysis/header.ts';
import { HEALING, live, load, refusalOf } from '../support/scenarios.ts';

/** One batch at INT +3, so that 12 on the die passes. */
const scenario = ({ formula = {}, lacking = [], ...brewing } = {}) => ({
  brewing: { int: 3, formulas: { healing: { ...HEALING, ...formula } }, schedule: [{ brew: 'healing' }], ...brewing },
  market: { items: Object.fromEntries(lacking.map((item) => [item, { supply: 0 }])) },
});

/** The metrics come without their section. Major corruption costs 4. */
function brew(rolls, settings) {
  const totals = live(scenario(settings), { 'brewing.schedule.0': rolls, 'brewing.schedule.0.spirit': [4] });
  return Object.fromEntries(Object.entries(totals).map(([name, value]) => [name.replace('brewing.', ''), value]));
}

const lifeOf = (settings) => compile(load(scenario(settings))).parts.find(({ section }) => section === 'brewing').life;

describe("a die of one's own", () => {
  test.each([
    ['its lowest total is major corruption', [3], {}, { uses: 1, spirit_lost: 4 }],
    ['the next is minor', [4], {}, { uses: 1, spirit_lost: 1 }],
    ['its highest leaves the dose', [18, 17], {}, { uses: 2, spirit_lost: 0 }],
    ['and passes, if naturals decide', [18, 17], { naturals_decide: true, int_target: 30 }, { spirit_lost: 1 }],
    ['1 and 20 are nothing special on other dice', [20], { die: '0..30' }, { uses: 1, spirit_lost: 0 }],
    ['a die of two totals has nothing but naturals', [2, 1], { die: 'd2' }, { uses: 2, spirit_lost: 5 }],
  ])('%s', (_, rolls, rules, expected) => {
    expect(brew(rolls, { rules: { die: '3d6', ...rules } })).toMatchObject(expected);
  });

  test('explain names it', () => {
    expect(brew([11], { rules: { die: '3d6' } }).story).toContain('rolled 11 on 3d6 + 3 (INT) = 14 against 15');
  });

  test.each([
    ['d20', 10, 20, 11],
    ['3d6', 10, 18, 9],
    ['d100', 48, 100, 11],
  ])('on %s, the chart of target numbers runs from %i to %i', (die, low, high, count) => {
    const targets = lifeOf({ rules: { die } })
      .studies()
      .flatMap(({ runs }) => runs.flatMap((set) => set['brewing.rules.int_target'] ?? []));
    expect([targets[0], targets.at(-1), targets.length]).toEqual([low, high, count]);
  });

  test.each([
    [20, /"20" always comes to 20. Write dice, such as d20 or 3d6/],
    [{ 1: 1, 2: 999 }, /more than nine times in ten/],
  ])('%j is refused', (die, message) => {
    expect(refusalOf(scenario({ rules: { die } }))).toMatch(message);
  });
});
