import { feltAddictions, lossTo } from './addictions.ts';
import { ROUNDING } from './basics.ts';

/** Energy comes back a point at a time. Spending more does not put off the point that is on its way. */
function tirednessAt({ tiredness, settings }, time) {
  const recovery = settings.casting.rules.energy_recovery;
  let { points, since } = tiredness;
  // A hook can be dated before the last cast, and then no time has passed.
  const until = Math.max(time, since);
  for (; points > 0 && since + Math.min(1, points) * recovery <= until + ROUNDING; points--) since += recovery;
  return points > 0 ? { points, since } : { points: 0, since: until };
}

const balanceAt = (character, time) =>
  character.fullEnergy - tirednessAt(character, time).points - lossTo(feltAddictions(character, time), 'energy_loss');

export const energyLeft = (character, time) => Math.max(0, balanceAt(character, time));

export function spendEnergy(character, amount, time) {
  const { points, since } = tirednessAt(character, time);
  character.tiredness = { points: points + amount, since };
}

/** What is given ends tiredness first, and the rest is the caster's for good. */
export function setEnergy(character, energy, time) {
  if (Math.max(0, energy) === energyLeft(character, time)) return;
  const gain = Math.max(0, energy) - balanceAt(character, time);
  const relief = Math.min(gain, tirednessAt(character, time).points);
  spendEnergy(character, -relief, time);
  character.fullEnergy += gain - relief;
}

/** When all of it will be back. */
export function restedAt(character) {
  const { points, since } = tirednessAt(character, character.clock.now);
  return since + Math.ceil(points * character.settings.casting.rules.energy_recovery);
}
