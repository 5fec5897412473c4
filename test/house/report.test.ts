import { expect, test } from 'vitest';
import { report, run } from '../../dist/index.js';

const FEW = { threads: 1, characters: 400 };
const dosing = {
  fatigue: 5,
  substances: { hunger: { level: 2, force: 4 } },
  schedule: [{ take: 'hunger', every: '1 week', times: 12 }],
};
const houseOf = ({ sections }) => sections.find(({ section }) => section === 'house');

test('the rules in force are those that a life can come to, each with what sets it off', async () => {
  const house = {
    tracks: { x: 0 },
    on: { 'dose/count': 'do tally' },
    rules: { tally: 'add 1 to x\n', spare: 'add 2 to x', rest: 'do tally' },
    schedule: [
      { do: 'rest', at: '2 days', every: '1 week', times: 3, chance: 0.5 },
      { do: 'rest', until: 'x > 2' },
    ],
  };
  expect(houseOf(await run({ dosing, house }, FEW)).rules).toEqual([
    { name: 'on dose/count', when: 'before the roll for each dose', text: 'do tally' },
    { name: 'tally', when: 'from "rest"; from "on dose/count"', text: 'add 1 to x' },
    {
      name: 'rest',
      when: 'every week, starting after 2 days, 3 times, with a chance of 50%; turn after turn, until x > 2',
      text: 'do tally',
    },
  ]);
});

test("a rule that only one group has is listed as that group's", async () => {
  const groups = { hardy: { share: 1, set: { 'house.on.dose': 'set chance to 0' } }, plain: { share: 1 } };
  expect(houseOf(await run({ dosing, groups }, FEW)).rules).toEqual([
    { name: 'on dose', when: 'before the roll for each dose (for hardy)', text: 'set chance to 0' },
  ]);
});

test('a hook with no track is still told of, and its text stays text on the page', async () => {
  const source = { dosing, house: { on: { dose: 'set chance to 0 # <b>immune</b>' } } };
  expect(houseOf(await run(source, FEW)).sentences).toEqual(['A rule runs before the roll for each dose.']);
  const page = await report(source, { ...FEW, static: true });
  expect(page).toContain('<code>set chance to 0 # &lt;b&gt;immune&lt;/b&gt;</code>');
  expect(page).toContain('seed 1, with house rules');
});

test("a ready rule's numbers are shown as assumed until they are set", async () => {
  const source = { extends: 'scenarios/rules/tolerance.yaml', dosing };
  const { caveats } = await run(source, { ...FEW, set: { 'house.numbers.tolerance_days': 14 } });
  expect(caveats).toEqual(['The house rules assume tolerance_levels 0.5. Set your own under house.numbers.']);
});

test('dropping a rule is told by what that does to the book, ahead of its own tracks', async () => {
  const verdictOn = async (rule) => {
    const source = { extends: `scenarios/rules/${rule}.yaml`, dosing, variants: { book: { house: null } } };
    const daily = { 'dosing.schedule.0.every': rule === 'overdose' ? '12 hours' : '1 week' };
    return (await run(source, { ...FEW, set: daily })).variants.book.verdict;
  };
  expect(await verdictOn('tolerance')).toMatch(/^chance of addiction down from .* to 37%/);
  expect(await verdictOn('overdose')).toMatch(/overdosed.* to 0.*; no detectable change in chance of addiction$/);
});

test('where rules can give doses past the schedule, the risk is not said to be within its span', async () => {
  const house = { rules: { lapse: 'take "hunger"' }, on: { addiction: 'do lapse after 1 year' } };
  expect((await run({ dosing, house }, FEW)).sections[0].sentences[0]).toMatch(/hooked on hunger in the end\.$/);
});

test('a life is not called unlucky by a track with no "worse"', async () => {
  const house = (worse) => ({ tracks: { x: { worse } }, rules: { r: 'add d6 to x' }, schedule: ['r'] });
  const pageWith = (worse) => report({ house: house(worse) }, { ...FEW, static: true });
  expect(await pageWith(null)).toContain('An extreme life');
  expect(await pageWith('lower')).toContain('An unlucky life');
});
