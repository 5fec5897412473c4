import { describe, expect, test } from 'vitest';
import { withRule, xAfter } from '../support/house.ts';
import { live } from '../support/scenarios.ts';

describe('expressions', () => {
  test.each([
    ['1 + 2 * 3', 7],
    ['-2 ^ 2', -4],
    ['2 ^ 3 ^ 2', 512],
    ['2 ^ -1', 0.5],
    ['7 / 2', 3.5],
    ['10 - 3 - 2', 5],
    ['25% * 8', 2],
    ['not 1 = 2', 1],
    ['1 or 0 and 0', 1],
    ['0.1 + 0.2 == 0.3', 1],
    ['floor(0.3 / 0.1)', 3],
    ['ceil(0.1 * 3 / 0.3)', 1],
    ['round(2.5) + round(-2.5)', 1],
    ['min(4, 2, 3) + max(1, 5) + abs(-1)', 8],
    ['pick(0, 5, 6) + pick(9, 50, 60)', 65],
    ['if(y = 0, 4, 1 / y)', 4],
    ['y = 0 or 1 / y', 1],
    ['y and 1 / y', 0],
  ])('%s is %d', (text, value) => expect(xAfter(`set x to ${text}`)).toBe(value));

  test.each([
    ['3d6', [1, 4, 6], 11],
    ['4d6kh3', [2, 6, 1, 5], 13],
    ['2d20kl1', [17, 3], 3],
    ['d6!', [6, 6, 2], 14],
    ['2d6!kh1', [6, 1, 5], 7],
    ['d6!=6', [6], 0],
    ['(y + 2)d(3 + 1)', [4, 3], 7],
    ['(y)d6', [], 0],
    ['count(4d6 >= 5)', [5, 2, 6, 4], 2],
    ['count(5 <= 4d6kl2)', [5, 6, 6, 4], 1],
    ['count(2d6! >= 6)', [6, 6, 1, 3], 1],
    ['highest(3d6, 2)', [1, 6, 4], 4],
    ['lowest(2d6, 3)', [1, 6], 0],
  ])('%s on %j is %d', (text, faces, value) => expect(xAfter(`set x to ${text}`, faces)).toBe(value));
});

describe('statements', () => {
  const BANDS = 'roll d20:\n  ..3: set x to 1\n  3..y + 5: set x to 2\n  9: set x to 3\n  18..: set x to 4';
  test.each([
    [3, 1],
    [5, 2],
    [9, 3],
    [10, 0],
    [18, 4],
  ])('a roll of %d takes the first band that holds it', (face, x) => expect(xAfter(BANDS, [face])).toBe(x));

  test('an else goes with the if at its own indent', () => {
    const text = (outer) => `if ${outer}:\n  if 0: set x to 1\nelse if 0: set x to 2\nelse:\n  set x to 3`;
    expect([xAfter(text(1)), xAfter(text(0))]).toEqual([0, 3]);
  });

  test('a pool is rolled once, and keeps its faces through a call', () => {
    const rules = { other: 'let pool = 2d4\nadd highest(pool) to y' };
    const source = withRule('let pool = 3d6\ndo other\nset x to 100 * pool + 10 * lowest(pool) + y', { rules });
    expect(live(source, { 'house.rules.r': [6, 2, 5], 'house.rules.other': [1, 4] })['house.x']).toBe(1324);
  });

  test('stop leaves its own rule alone', () => {
    const rules = { other: 'add 1 to x\nif x: stop\nadd 10 to x' };
    expect(xAfter('do other\nadd 100 to x', [], { rules })).toBe(101);
  });

  test('a track is kept within its bounds as it starts, and after every change', () => {
    const tracks = { x: { start: 9, min: -2, max: 'top' }, y: 'x' };
    const totals = live(withRule('subtract 20 from x\nadd 1 to x', { numbers: { top: 4 }, tracks }));
    expect([totals['house.x'], totals['house.y']]).toEqual([-1, 4]);
  });

  test('names match in any case, and comments are passed over', () => {
    expect(xAfter('# first\nLET Gain = 2 # two\nAdd GAIN to X')).toBe(2);
  });
});

describe('the schedule', () => {
  const digits = Object.fromEntries([1, 2, 3].map((digit) => [`put${digit}`, `set x to 10 * x + ${digit}`]));
  const order = (schedule, rules = {}, rest = {}) =>
    live({ ...rest, house: { tracks: { x: 0 }, rules: { ...digits, ...rules }, schedule } })['house.x'];

  test('an entry takes all of its turns before the next begins', () => {
    expect(
      order([
        { do: 'put1', times: 2 },
        { do: 'put2', until: 'x > 1000' },
      ]),
    ).toBe(1122);
  });

  test('what "after" puts in an instant follows its entries, oldest first', () => {
    const rules = { plan: 'do put3 after 24 hours\ndo put2 after 1 day' };
    expect(order(['plan', { do: 'put1', at: '1 day' }], rules)).toBe(132);
  });

  test('a rule at the duration is dropped, and with none is seen through', () => {
    const rules = { plan: 'do put1 after 2 days' };
    expect([order(['plan'], rules, { duration: '2 days' }), order(['plan'], rules)]).toEqual([0, 1]);
  });

  test('until ends an entry for good', () => {
    const schedule = [
      { do: 'put1', every: '2 days', times: 5, until: 'x = 11' },
      { do: 'put2', at: '5 days' },
    ];
    expect(order(schedule)).toBe(112);
  });

  test('an outcome sees the duration, or else the last event', () => {
    const house = {
      rules: { r: 'say "hi"' },
      schedule: [{ do: 'r', at: '3 days' }],
      outcomes: { end: 'elapsed_days' },
    };
    expect([live({ house })['house.end'], live({ house, duration: '1 week' })['house.end']]).toEqual([3, 7]);
  });
});

test('explain shows the dice, what they came to, and the branch taken', () => {
  const { story } = live(withRule('roll 3d6kh2 + 1:\n  10..: add 2 to x\nsay "Done."'), { 'house.rules.r': [4, 1, 6] });
  expect(story).toContain(
    'r: 3d6kh2 rolls 10 (6, 4, dropping 1); 11 is in the band "10.."; x goes from 0 to 2.\nDone.',
  );
});
