// The plain reference: lists and loops that can be checked against the rulebook, with nothing remembered
// between events. It draws the same keyed dice as the simulator, so the two must agree on every character.

const DAY = 86_400;

/** Keyed dice for one character, by purpose. */
export function diceFor(dice, streams, character) {
  dice.passTo(character);
  return (purpose) => {
    if (!streams.has(purpose)) {
      streams.set(purpose, dice.stream(purpose));
      dice.passTo(character);
    }
    return streams.get(purpose);
  };
}

/** What happens of a section's schedule, in order. */
export function eventsOf(section, schedule, stream) {
  const events = [];
  for (const [index, entry] of schedule.entries()) {
    const purpose = `${section}.schedule.${index}`;
    const between = (part, occurrence, low, high) =>
      low === high ? low : low + Math.floor(stream(`${purpose}.${part}`).fraction(occurrence, 0) * (high - low + 1));
    const drawn = (part, occurrence) => entry[part].at(stream(`${purpose}.${part}`).fraction(occurrence, 0));
    let planned = drawn('at', 0);
    for (let occurrence = 0; occurrence < entry.times; occurrence++) {
      const time = Math.max(0, planned + between('jitter', occurrence, -entry.jitter, entry.jitter));
      if (entry.chance === 1 || stream(`${purpose}.chance`).fraction(occurrence, 0) < entry.chance)
        events.push({ time, entry, occurrence, purpose });
      planned += drawn('every', occurrence);
    }
  }
  return events.sort((a, b) => a.time - b.time);
}

export function isOnSale(material, time, commonness, market, stream) {
  const inForce = (market?.shortages ?? []).filter(
    ({ items, from, until = Infinity }) =>
      time >= from.shortest && time < until && items.some((item) => material.traits.has(item)),
  );
  const chance = inForce.reduce((product, { supply }) => product * supply, commonness);
  return stream(`market.${material.name}`).fraction(Math.floor(time / DAY), 0) < chance;
}
