import { expect, test } from 'vitest';
import { controlsOf } from '../../src/report/controls.ts';
import { tidy } from '../../src/text/numbers.ts';
import { hunger, load } from '../support/scenarios.ts';

const inView = (source) =>
  controlsOf(load(source))
    .filter(({ isInView }) => isInView)
    .map(({ label, value }) => `${label}: ${value}`);
const withGroups = (sets) => ({
  ...hunger(),
  groups: Object.fromEntries(Object.entries(sets).map(([name, set]) => [name, { share: 1, set }])),
});

test("a setting that every group gives has a slider for each, and none for the base's", () => {
  const shown = inView(withGroups({ hardy: { 'dosing.fatigue': 9 }, plain: { dosing: { fatigue: 5 } } }));
  expect(shown.filter((one) => one.startsWith('fatigue'))).toEqual(['fatigue (hardy): 9', 'fatigue (plain): 5']);
  expect(shown).toContain('hunger level: 5');
});

test("the base's slider stays while some group goes by it", () => {
  const shown = inView(withGroups({ 'St. Ann': { 'dosing.substances.*.level': 2 }, plain: {} }));
  expect(shown.filter((one) => one.includes('level'))).toEqual(['hunger level: 5', 'hunger level (St. Ann): 2']);
});

test.each([0.003, '0.5%', 0.00002, 0.25, 2.375, -3, 1200, { value: 0.125, range: '0..1' }])(
  'the slider of the house number %j has a stop at its value',
  (number) => {
    const [{ slider }] = controlsOf(load({ house: { numbers: { odds: number }, outcomes: { twice: '2 * odds' } } }));
    const stops = tidy((slider.at - slider.low) / slider.step);
    expect([Number.isInteger(stops), stops > 0, slider.at < slider.high]).toEqual([true, true, true]);
  },
);
