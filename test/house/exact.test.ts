import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Simulation } from '../../src/engine/simulation.ts';
import { house } from '../support/generated/house.ts';
import { exactX, runOf, withRule } from '../support/house.ts';
import { exactOf, load } from '../support/scenarios.ts';

test.each([
  ['set x to 4d6kh3', 15869 / 1296],
  ['set x to 2d20kl1', 7.175],
  ['set x to d6!', 4.2],
  ['set x to d66', 38.5],
  ['set x to count(20d10 >= 8)', 6],
  ['set x to 100d100 > 0', 1],
  ['set x to (d4)d6', 8.75],
  ['let pool = 2d6\nset x to highest(pool) = lowest(pool)', 1 / 6],
  ['add 1 to x\nif d6 > 4: do r', 1.5],
])('%j has the exact mean %d', (text, mean) => expect(exactX(text)).toBeCloseTo(mean, 10));

test('a loop is followed to its end, and counting its runs adds no states', () => {
  const source = withRule('set x to d100 = 1', { schedule: [{ do: 'r', until: 'x' }] });
  expect(exactOf(source, 'house.times.r')).toBeCloseTo(100, 8);
});

test.each([
  ['after', withRule('if x = 0: do r after 1 day\nadd d6 to x')],
  ['chance', withRule('add d6 to x', { schedule: [{ do: 'r', chance: 0.5 }] })],
  ['too many ways', withRule('set x to x * 1000 + d1000', { schedule: [{ do: 'r', times: 4 }] })],
  ['meets a fault', withRule('if 10d6 = 60: set x to 1 / y')],
  ['may have no limit', withRule('set x to 2 * x + 1\nset y to d2 = 1', { schedule: [{ do: 'r', until: 'y' }] })],
])('with no exact value, the output says why: %s', async (why, source) => {
  const { metrics, sections } = await runOf(source);
  expect(metrics['house.x'].exact).toBeUndefined();
  expect(sections[0].sentences.at(-1)).toMatch(new RegExp(`sampled, not exact, because .*${why}`));
});

test('a variant that skips one roll has the same luck on the next', async () => {
  const source = {
    ...withRule('if extra: add d6 to y\nadd d20 to x', { numbers: { extra: 1 }, schedule: [{ do: 'r', times: 3 }] }),
    variants: { without: { 'house.numbers.extra': 0 } },
  };
  const { variants } = await runOf(source);
  expect(variants.without.differences['house.x'].mean).toBe(0);
});

test('exact values agree with a sample', () => {
  const CHARACTERS = 1500;
  let compared = 0;
  fc.assert(
    fc.property(house, (section) => {
      const simulation = new Simulation(load({ house: section }).data);
      const exacts = simulation.solve();
      const { metrics } = simulation.world.ledger;
      const samples = metrics.map(() => []);
      for (let character = 0; character < CHARACTERS; character++) {
        simulation.live(character);
        for (const [at, { value }] of metrics.entries()) samples[at].push(value);
      }
      for (const [at, values] of samples.entries()) {
        if (exacts[at] === undefined) continue;
        const mean = values.reduce((total, value) => total + value) / CHARACTERS;
        const variance = values.reduce((total, value) => total + (value - mean) ** 2, 0) / CHARACTERS;
        // The second term allows for a rare value that the sample has missed.
        expect(Math.abs(mean - exacts[at])).toBeLessThan(5 * Math.sqrt(variance / CHARACTERS) + 0.02);
        compared++;
      }
    }),
    { seed: 1, numRuns: Number(process.env.ATHANOR_RUNS ?? 120) },
  );
  expect(compared).toBeGreaterThan(600);
});
