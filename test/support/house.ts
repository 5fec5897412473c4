import { placedFault } from '../../src/analysis/faults.ts';
import { run } from '../../src/analysis/run.ts';
import { engine, exactOf, live, load } from './scenarios.ts';

/** A house section whose one rule, "r", runs once on the tracks x and y. */
export const withRule = (text, rest = {}) => ({
  house: { tracks: { x: 0, y: 0 }, schedule: ['r'], ...rest, rules: { r: text, ...rest.rules } },
});

/** x after the rule, with these faces on its dice. */
export const xAfter = (text, faces = [], rest = {}) =>
  live(withRule(text, rest), { 'house.rules.r': faces })['house.x'];

export const exactX = (text, rest = {}) => exactOf(withRule(text, rest), 'house.x');

export const runOf = (source, characters = 200) => run(load(source, {}, { characters }), engine);

/** The message with which a run stops. */
export async function faultOf(source) {
  const scenario = load(source, {}, { characters: 200 });
  const error = await run(scenario, engine).then(
    () => new Error('The run finished.'),
    (thrown) => placedFault(thrown, [scenario]),
  );
  if (error.name !== 'InputError') throw error;
  return error.message;
}
