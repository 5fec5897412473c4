import { distinct, rankedBy, subsetsOf } from './basics.ts';
import { worthOf } from './lists.ts';
import { chanceOfCriticalFailure } from './success-roll.ts';

// A portion is an item of the kit or a condition, with the `things` that it is. A masala is listed once for each pinch.

/**
 * A pinch of masala is one ingredient, up to what its kinds add. So each masala is held back either by its pinches or
 * by its kinds, and the worth of all is the least that any such reckoning gives.
 */
function worthOfPortions(portions, list) {
  const masalas = distinct(portions.filter(({ isMasala }) => isMasala));
  const reckonings = subsetsOf(masalas).map((byPinches) => {
    const things = [];
    for (const portion of distinct(portions)) if (!byPinches.includes(portion)) things.push(...portion.things);
    return worthOf(things, list) + portions.filter((portion) => byPinches.includes(portion)).length;
  });
  return Math.min(...reckonings);
}

/** How much of the need, and of an enchanter's one tool, the portions leave unmet on one college's list. */
export function missingWith(portions, cast, list, need) {
  const lacksTool = cast.tools && worthOfPortions(portions, cast.tools) === 0;
  return Math.max(0, need - worthOfPortions(portions, list)) + (lacksTool ? 1 : 0);
}

export const serves = (portion, { lists, tools }) =>
  (tools ? [...lists, tools] : lists).some((list) => worthOf(portion.things, list) > 0);

/** What a cast would use, from the college that leaves least missing and then reaches least far. */
export function chooseIngredients(character, cast, need, skill) {
  const atHand = character.kit.filter((item) => (item.quantity > 0 || item.liesAbout) && serves(item, cast));
  const inOrder = [...cast.conditions, ...rankedBy(atHand, (item) => reachOf(character, item, skill))];
  const choices = cast.lists.map((list) => reachFor(inOrder, (portions) => missingWith(portions, cast, list, need)));
  const furthest = (used) => Math.max(-1, ...used.map((portion) => inOrder.indexOf(portion)));
  const [{ used, missing }] = rankedBy(choices, (choice) => [choice.missing, furthest(choice.used)]);
  if (used.some((portion) => cast.conditions.includes(portion))) character.note('a condition counts');
  return { items: used.filter((portion) => !cast.conditions.includes(portion)), missing };
}

/** Takes whatever helps, in order. Then puts back, last first, whatever the cast can do without. */
function reachFor(inOrder, missingOf) {
  let used = [];
  let missing = missingOf(used);
  for (const portion of inOrder) {
    const most = !portion.isMasala ? 1 : portion.liesAbout ? Infinity : portion.quantity;
    for (let taken = 0; taken < most && missing > 0 && missingOf([...used, portion]) < missing; taken++) {
      used.push(portion);
      missing = missingOf(used);
    }
  }
  for (let at = used.length - 1; at >= 0; at--) {
    if (missingOf(used.toSpliced(at, 1)) === missing) used = used.toSpliced(at, 1);
  }
  return { used, missing };
}

/** A huge object always comes last. Ties keep the kit's order. */
function reachOf({ settings }, { isHuge, isExpendable, isWorn, liesAbout, good, unitsEach }, skill) {
  const { strategy } = settings.casting;
  if (isHuge) return [1, 0];
  if (strategy === 'cheapest')
    return [0, liesAbout ? 0 : good.price * unitsEach * (isExpendable ? 1 : chanceOfCriticalFailure(skill))];
  if (isExpendable) return [0, strategy === 'expendables first' ? 0 : 3];
  return [0, isWorn ? 1 : 2];
}
