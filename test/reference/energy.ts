/** Energy comes back a point at a time. Spending more does not put off the point that is on its way. */
export function spendEnergy(character, amount) {
  character.energy -= amount;
  if (character.nextEnergyAt === undefined) rest(character);
}

function rest(character) {
  const { clock, settings } = character;
  character.nextEnergyAt = undefined;
  if (character.energy >= character.fullEnergy) return;
  character.nextEnergyAt = clock.now + settings.casting.rules.energy_recovery;
  clock.at(character.nextEnergyAt, 'rest', [], () => {
    character.energy++;
    rest(character);
  });
}

/** When all of it will be back. */
export function restedAt({ energy, fullEnergy, nextEnergyAt, clock, settings }) {
  if (nextEnergyAt === undefined) return clock.now;
  return nextEnergyAt + (fullEnergy - energy - 1) * settings.casting.rules.energy_recovery;
}
