import fc from 'fast-check';
import { int, maybe, oneOf, some, timing } from './parts.ts';

const DRUGS = ['ash', 'bloom', 'char'];

const take = fc.oneof(
  { arbitrary: fc.shuffledSubarray(DRUGS, { minLength: 1 }), weight: 3 },
  oneOf({ ash: 3, bloom: 1 }, { ash: 0, bloom: 1, char: 1 }, ['char', { ash: 1, char: 2 }]),
);

const drug = (more) =>
  fc.record({
    level: oneOf(1, 2, 2.5, 5),
    force: oneOf(0.5, 1, 2, 4),
    cure_after: maybe(oneOf('1 day', '6 days', '1d6 days')),
    fatigue_loss: oneOf(0, 0, 2),
    ...more,
  });

export const dosing = ({ section = {}, entry = {}, substance = {}, rules = {} } = {}) =>
  fc.record({
    fatigue: oneOf(0, 5, '3..12'),
    substances: fc.record(Object.fromEntries(DRUGS.map((name) => [name, drug(substance)]))),
    addicted_to: fc.subarray(DRUGS, { maxLength: 2 }),
    addicted_before: fc.subarray(DRUGS, { maxLength: 1 }),
    history: fc.array(fc.record({ take: oneOf(...DRUGS), ago: oneOf('1h', '3 days', '2 weeks') }), { maxLength: 3 }),
    schedule: some(fc.record({ take, ...timing, ...entry }), 3),
    rules: fc.record({
      window_edge: oneOf('exclusive', 'inclusive'),
      others_count: oneOf('once', 'each'),
      mix_from: oneOf('first', 'last'),
      mix_identity: oneOf('all', 'strongest'),
      percent_per_point: oneOf(5, 5, 2),
      relapse_factor: oneOf(3, 3, 1),
      other_drug_points: oneOf(1, 1, 3),
      other_addiction_points: oneOf(5, 5, 2),
      ...rules,
    }),
    ...section,
  });

export const AFTER_EFFECTS = {
  craving: maybe(oneOf('2 days', '1d3 days')),
  energy_loss: oneOf(0, 3),
  skill_loss: oneOf(0, 2),
};

/** A few days in which cures, cravings and casts keep falling inside an open mix. */
export const hurriedDosing = dosing({
  substance: { ...AFTER_EFFECTS, cure_after: oneOf('3h', '7h', '2d6 hours'), craving: maybe(oneOf('2h', '5h', '9h')) },
  entry: { at: oneOf(0, '1h', '5h'), every: oneOf('5h', '1d12 hours'), times: int(3, 8), jitter: oneOf(0, '1h') },
  rules: { mix_window: oneOf(0, '2h', '6h') },
});
