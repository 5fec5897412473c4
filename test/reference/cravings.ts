import { currentAddictions, feltAddictions, withdrawalFrom } from './addictions.ts';
import { named } from './basics.ts';
import { takeDose } from './doses.ts';
import { buy, canBuy, goodOf } from './market.ts';

/** Cravings run from the addiction's date. Those that fell before its mix was rolled are not made up. */
export function awaitCraving(character, addiction, after) {
  const { clock, scenario, cravingGaps } = character;
  if (addiction.craving === undefined) return;
  let time = after;
  do {
    const drawn = cravingGaps.get(addiction.name) ?? 0;
    time += character.drawTime(`dosing.craving.${addiction.name}`, addiction.craving, drawn, 1);
    cravingGaps.set(addiction.name, drawn + 1);
  } while (time < clock.now);
  if (time < scenario.endOfDosing) clock.at(time, 'cravings', [addiction.place], () => crave(character, addiction));
}

function crave(character, addiction) {
  const { name, craving } = addiction;
  const { scenario, clock } = character;
  if (addiction.until < Infinity) {
    if (named(currentAddictions(character), name)) character.note('a relapse before the old craving was due');
    return;
  }
  awaitCraving(character, addiction, clock.now);
  if (!feltAddictions(character, clock.now).includes(addiction)) return;
  const good = goodOf(scenario, scenario.traits.thing(name));
  if (canBuy(character, good, 1)) {
    buy(character, 'dosing', good, 1);
    character.count('dosing.craved_doses');
    const luck = character.dice(`dosing.craving.${name}`).fraction(Math.floor(clock.now / craving.shortest), 0);
    takeDose(character, name, clock.now, luck);
  } else if (!withdrawalFrom(character, name)) character.withdrawals.push({ name, from: clock.now, until: Infinity });
}
