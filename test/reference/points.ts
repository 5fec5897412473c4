import { currentAddictions, lossTo, wasEverAddicted } from './addictions.ts';
import { distinct, sum } from './basics.ts';

/** The points of a new dose, which is not yet among the character's doses. */
export function pointsOf(character, dose) {
  const { rules } = character.settings.dosing;
  const isAlike = (old) => old.names.some((name) => dose.names.includes(name));
  const isWithin = (old, force) =>
    rules.window_edge === 'inclusive' ? dose.date - old.date <= force : dose.date - old.date < force;
  const timesFor = (names) => (rules.others_count === 'each' ? distinct(names).length : Math.min(1, names.length));

  const addictions = currentAddictions(character);
  const alike = character.doses.filter((old) => isAlike(old) && isWithin(old, dose.force));
  const isRelapse = dose.names.some((name) => wasEverAddicted(character, name));
  const otherDrugs = character.doses.filter((old) => !isAlike(old) && isWithin(old, old.force));
  const otherAddictions = addictions.filter(({ name }) => !dose.names.includes(name));
  return (
    sum(alike.map(({ level }) => level)) +
    (isRelapse ? rules.relapse_factor * dose.level : 0) +
    rules.other_drug_points * timesFor(otherDrugs.flatMap(({ names }) => names)) +
    rules.other_addiction_points * timesFor(otherAddictions.map(({ name }) => name)) -
    Math.max(0, character.fatigue - lossTo(addictions, 'fatigue_loss'))
  );
}
