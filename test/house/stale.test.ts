// What the simulator puts off or remembers must allow for a rule that changes the character meanwhile.
import { describe, expect, test } from 'vitest';
import { HEALING, live } from '../support/scenarios.ts';

const house = (on, rest = {}) => ({ tracks: { x: 0, y: 0 }, on, ...rest });
const once = (text, at) => ({ rules: { r: text }, schedule: [{ do: 'r', at }] });
const drug = (rest = {}) => ({ level: 1, force: 1, ...rest });

describe('dosing', () => {
  const dosing = (substances, addicted_to, schedule) => ({ fatigue: 20, substances, addicted_to, schedule });

  test('a relapse that is dated before a cure does not count the same hours twice', () => {
    const source = {
      duration: '1 day',
      dosing: dosing({ qat: drug() }, ['qat'], [{ take: 'qat' }]),
      house: house({ dose: 'set chance to 1' }, once('cure "qat"', '1h')),
    };
    expect(live(source)).toMatchObject({ 'dosing.relapses': 1, 'dosing.days_addicted': 1 });
  });

  test('cures that a mix has held back are heard oldest first', () => {
    const substances = { late: drug({ cure_after: '90 minutes' }), early: drug({ cure_after: '1h' }), tea: drug() };
    const source = {
      duration: '1 day',
      dosing: dosing(substances, ['late', 'early'], [{ take: 'tea' }]),
      house: house({ cure: 'set x to 1000 * x + 24 * 60 * elapsed_days' }),
    };
    expect(live(source)['house.x']).toBe(60_090);
  });

  test('a cure that a mix has held back comes before the dose that closes the mix', () => {
    const schedule = [{ take: 'tea', every: '90 minutes', times: 2 }];
    const source = {
      duration: '1 day',
      dosing: dosing({ qat: drug({ cure_after: '1h' }), tea: drug() }, ['qat'], schedule),
      house: house({ cure: 'take', dose: 'set x to 24 * elapsed_days' }),
    };
    expect(live(source)['house.x']).toBe(1);
  });

  test('a mix that closes after the end does not bring on a cure that is not in the run', () => {
    const source = {
      duration: '1 day',
      dosing: dosing({ qat: drug({ cure_after: '24h' }), tea: drug() }, ['qat'], [{ take: 'tea', at: '23h' }]),
      house: house({}, { ...once('add 1 to x', 0), outcomes: { hooked: 'addicted("qat")' } }),
    };
    expect(live(source)['house.hooked']).toBe(1);
  });

  test('a dose that a late hook gives does not undo the withdrawal that was suffered', () => {
    const source = {
      duration: '150 minutes',
      dosing: dosing({ qat: drug({ craving: '90 minutes' }), tea: drug() }, ['qat'], [{ take: 'tea' }]),
      market: { purse: 0 },
      house: house({ dose: 'if substance = "tea": take "qat"' }),
    };
    expect(live(source)['dosing.days_in_withdrawal']).toBeCloseTo(30 / 24 / 60);
  });
});

describe('casting', () => {
  const spells = { zap: { college: 'fire', cost: 4, prerequisites: 0 } };
  const casting = (at = 0) => ({ skill: 10, energy: 6, spells, schedule: [{ cast: 'zap', at }] });
  const rolling = (roll) => ({ 'casting.schedule.0': [roll] });

  test('energy that is taken before the roll cannot pay for the spell', () => {
    const totals = live({ casting: casting(), house: house({ spell_roll: 'subtract 3 from energy' }) }, rolling(10));
    expect(totals).toMatchObject({ 'casting.blocked': 1, 'casting.energy': 0 });
    expect(totals.story).toContain('it costs 4 energy, and 3 is left');
  });

  test('a cure before the roll gives the lost skill back', () => {
    const dosing = { fatigue: 5, substances: { qat: drug({ skill_loss: 3 }) }, addicted_to: ['qat'] };
    const source = { dosing, casting: casting(), house: house({ spell_roll: 'cure "qat"' }) };
    expect(live(source, rolling(10))['casting.successes']).toBe(1);
  });

  test('a rule that looks at energy does not change what a late hook finds', () => {
    const dosing = { fatigue: 5, substances: { tea: drug() }, schedule: [{ take: 'tea', at: '10 minutes' }] };
    const own = house({ dose: 'set x to energy' }, once('set y to energy', '1h'));
    expect(live({ dosing, casting: casting(), house: own }, rolling(10))).toMatchObject({ 'house.x': 3, 'house.y': 6 });
  });

  test('with no duration, an outcome has the energy of the last event', () => {
    const schedule = [{ take: 'tea', at: '20 minutes' }];
    const source = {
      dosing: { fatigue: 5, substances: { tea: drug() }, schedule },
      casting: casting(),
      house: { outcomes: { left: 'energy' } },
    };
    expect(live(source, rolling(10))['house.left']).toBe(4);
  });
});

describe('brewing', () => {
  const brewing = (rest) => ({ int: 0, formulas: { healing: HEALING }, schedule: [{ brew: 'healing' }], ...rest });
  const tenTimes = (text) => ({ rules: { r: text }, schedule: [{ do: 'r', times: 10 }] });

  test('a potion is used after the elixir of the same instant is paid for', () => {
    const source = {
      brewing: brewing(),
      elixirs: { skill: 12, recipes: { salve: { type: 'analysis', cost: 60 } }, schedule: [{ brew: 'salve' }] },
      market: { purse: 5000 },
      house: house({ potion_used: 'set purse to 0' }),
    };
    expect(live(source, { 'brewing.schedule.0': [19], 'elixirs.schedule.0': [10] })['elixirs.made']).toBe(1);
  });

  test('Spirit that is taken in tenths runs out', () => {
    const later = brewing({ spirit: 1, schedule: [{ brew: 'healing', at: '1 day' }] });
    const totals = live({ brewing: later, house: house({}, tenTimes('subtract 0.1 from spirit')) });
    expect(totals).toMatchObject({ 'brewing.spirit_gone': 1, 'brewing.blocked': 1 });
  });
});
