import { expect, test } from 'vitest';
import { live } from '../support/scenarios.ts';

const STORED = `
brewing:
  int: 3
  rules:
    die: 3d6
    reagents: { antimony: { roll: -5, potency: 3 } }
  bases: { green: [absinthe] }
  formulas:
    healing: { principle: green, base: absinthe, natural: yarrow, unnatural: linen, preternatural: troll blood, reagent: antimony }
  schedule: [{ brew: healing }]
`;

test('a scenario keeps its own die, reagent and principle', () => {
  expect(live(STORED, { 'brewing.schedule.0': [18, 16] })).toMatchObject({
    'brewing.uses': 2,
    'brewing.potency': 6,
    'brewing.spirit_lost': 1,
  });
});
