import { expect, test } from 'vitest';
import { Points, TERMS } from '../../src/rules/addiction/points.ts';
import { sum } from '../../src/text/numbers.ts';

test('the total of a roll is its terms, with their signs', () => {
  const rules = { percent_per_point: 5, relapse_factor: 3, other_drug_points: 1, other_addiction_points: 5 };
  const status = { level: 7, isRelapse: true, others: 1, fatigueLoss: 0 };
  const { sizes, total } = new Points(rules).reckon(status, { alikeLevels: 14, otherDrugs: 1 }, 30);
  expect([...sizes]).toEqual([14, 21, 1, 5, 30]);
  expect(total).toBe(sum(TERMS.map(({ index, sign }) => sign * sizes[index])));
});
