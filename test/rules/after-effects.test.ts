import { describe, expect, test } from 'vitest';
import { live } from '../support/scenarios.ts';

const HIT = 0;
const MISS = 0.999;
const HOUR = 1 / 24;

/** Someone who starts addicted to ash. Bloom never hooks them, but a dose of it keeps a mix open for two hours. */
const addict = (ash, schedule, rest = {}) => ({
  duration: '1 day',
  dosing: {
    fatigue: 0,
    substances: { ash: { level: 5, force: 4, ...ash }, bloom: { level: 0, force: 0 } },
    addicted_to: 'ash',
    schedule,
    rules: { other_drug_points: 0, other_addiction_points: 0 },
  },
  ...rest,
});
const PENNILESS = { market: { purse: 0 } };

describe('cravings', () => {
  test('one that was due from an addiction since cured does not bite after a relapse', () => {
    // Cured at 5h and hooked again at 6h, so the next craving is at 14h, after the second cure, and not at 8h.
    const scenario = addict({ cure_after: '5h', craving: '8h' }, [{ take: 'ash', at: '6h' }]);
    expect(live(scenario, { 'dosing.schedule.0': [HIT] })).toMatchObject({
      'dosing.relapses': 1,
      'dosing.craved_doses': 0,
    });
  });

  test('none bites after the cure, though another mix is open', () => {
    const scenario = addict({ cure_after: '5h', craving: '330 minutes' }, [{ take: 'bloom', at: '4h' }]);
    expect(live(scenario)['dosing.craved_doses']).toBe(0);
  });

  test('they go on if the substance joins that mix, which dates it before the cure', () => {
    // The craving at 6h falls after the cure at 5h 30m, which the dose dated 5h undoes; so another comes at 9h.
    const schedule = [
      { take: 'bloom', at: '5h' },
      { take: 'ash', at: '390 minutes' },
    ];
    const totals = live(addict({ cure_after: '330 minutes', craving: '3h' }, schedule, PENNILESS), {
      'dosing.schedule.0': [MISS],
    });
    expect(totals['dosing.days_addicted']).toBeCloseTo(10.5 * HOUR, 9);
    expect(totals['dosing.days_in_withdrawal']).toBeCloseTo((2.5 + 1.5) * HOUR, 9);
  });

  test('withdrawal ends with the cure, though a mix is open and another withdrawal begins in it', () => {
    const scenario = addict({ cure_after: '5h', craving: '3h' }, [{ take: 'bloom', at: '270 minutes' }], PENNILESS);
    scenario.dosing.substances.char = { level: 1, force: 1, cure_after: '8h', craving: '6h' };
    scenario.dosing.addicted_to = ['ash', 'char'];
    expect(live(scenario)['dosing.days_in_withdrawal']).toBeCloseTo((2 + 2) * HOUR, 9);
  });
});

describe("an addiction's losses, while a mix is open", () => {
  const isWeakAt = (at, cure_after, dose) => {
    const casting = { energy: 5, spells: { zap: { college: 'fire', cost: 5 } }, schedule: [{ cast: 'zap', at }] };
    const scenario = addict({ cure_after, energy_loss: 1 }, [dose], { casting });
    return live(scenario, { 'dosing.schedule.0': [MISS], 'casting.schedule.0': [10] })['casting.blocked'] === 1;
  };

  test('end with the cure, if the mix is of something else', () => {
    const dose = { take: 'bloom', at: '4h' };
    expect([isWeakAt('299 minutes', '5h', dose), isWeakAt('5h', '5h', dose)]).toEqual([true, false]);
  });

  test('go on, if the mix holds a dose that put the cure off', () =>
    expect(isWeakAt('5h', '5h', { take: 'ash', at: '4h' })).toBe(true));

  test('end on time, if the cure is quicker than the mix window', () => {
    const dose = { take: 'ash', at: '30 minutes' };
    expect([isWeakAt('89 minutes', '1h', dose), isWeakAt('90 minutes', '1h', dose)]).toEqual([true, false]);
  });
});

test.each(['10h', '12h'])('withdrawal ends at a cure that is brought forward when a mix changes hands at %s', (at) => {
  const dosing = {
    fatigue: 99,
    substances: { ash: { level: 5, force: 1 }, char: { level: 1, force: 1, cure_after: '11h', craving: '8h' } },
    addicted_to: ['char'],
    schedule: [
      { take: 'char', at: '6h' },
      { take: 'ash', at },
    ],
    rules: { mix_identity: 'strongest', mix_window: '12h' },
  };
  // In withdrawal from 8:00. The dose of 6:00 turns out to be ash's, so the cure comes at 11:00 and not at 17:00.
  expect(live({ duration: '1 day', dosing, market: { purse: 0 } })['dosing.days_in_withdrawal']).toBeCloseTo(3 / 24, 9);
});

test('a withdrawal that turns out to have ended earlier leaves a gap before the next', () => {
  const dosing = {
    fatigue: 99,
    substances: {
      ash: { level: 5, force: 1 },
      char: { level: 1, force: 1, cure_after: '11h', craving: '8h' },
      tea: { level: 1, force: 1, craving: '12h' },
    },
    addicted_to: ['char', 'tea'],
    schedule: [
      { take: 'char', at: '6h' },
      { take: 'ash', at: '13h' },
    ],
    rules: { mix_identity: 'strongest', mix_window: '12h' },
  };
  // From char between 8:00 and 11:00, and from tea after 12:00.
  expect(live({ duration: '1 day', dosing, market: { purse: 0 } })['dosing.days_in_withdrawal']).toBeCloseTo(
    15 / 24,
    9,
  );
});
