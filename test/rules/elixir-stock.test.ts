import { expect, test } from 'vitest';
import { live } from '../support/scenarios.ts';

/** Batches of $300, so $100 to a third, brewed every eight hours. */
const brew = (times, market, recipe = {}) =>
  live(
    {
      elixirs: {
        skill: 12,
        recipes: { salve: { type: 'medical', cost: 300, ...recipe } },
        schedule: [{ brew: 'salve', every: '8h', times }],
      },
      market,
    },
    { 'elixirs.schedule.0': Array(times).fill(10) },
  );

const cheapGinger = { items: { ginger: { price: 50, stock: 3 } }, shortages: [{ items: 'ginger', price_factor: 0.5 }] };

test('a batch takes its value out of the stock, which is back at the next visit', () => {
  // $150 of ginger at half price saves $50 on the first batch, $25 on the second, and nothing on the third.
  const spent = [1, 2, 3, 4].map((times) => brew(times, cheapGinger)['elixirs.spent']);
  expect(spent).toEqual([250, 525, 825, 1075]);
});

test.each([
  ['medical', 2],
  ['analysis', 0],
])('generic supplies can run out too: %s work', (type, made) => {
  expect(brew(3, { items: { generic: { price: 10, stock: 20 } } }, { type })).toMatchObject({
    'elixirs.made': made,
    'elixirs.blocked': 3 - made,
  });
});

test("the market's general stock limits materials, but not local supplies", () => {
  expect(brew(1, { stock: 0 })['elixirs.blocked']).toBe(1);
  expect(brew(1, { stock: 0 }, { type: 'analysis' })['elixirs.made']).toBe(1);
});

test('a batch that is blocked leaves the stock alone', () => {
  const income = { amount: 250, every: '8h' };
  expect(brew(2, { ...cheapGinger, income })).toMatchObject({ 'elixirs.blocked': 1, 'elixirs.spent': 250 });
});
