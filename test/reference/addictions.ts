import { named, sum } from './basics.ts';
import { openDose, substanceNamed } from './mixes.ts';
import { endOf } from './schedule.ts';

export const currentAddictions = ({ addictions }) => addictions.filter(({ until }) => until === Infinity);

export const wasEverAddicted = ({ addictions, settings }, name) =>
  named(addictions, name) !== undefined || settings.dosing.addicted_before.includes(name);

/** An addict with no dose on record is taken to have had one at the start. */
export const cureDateOf = ({ lastDose }, { name, cureTime }) => (lastDose.get(name) ?? 0) + cureTime;

/**
 * The addictions that tell on the character now. A cure is not final while a mix is open, since that is reckoned as
 * of its date and the substance may yet join it; but an addiction whose time is up is not felt meanwhile.
 */
export function feltAddictions(character) {
  const open = character.mix.length > 0 ? openDose(character) : undefined;
  return currentAddictions(character).filter((addiction) => {
    const { name, cureTime } = addiction;
    const cureDate = open?.names.includes(name) ? open.date + cureTime : cureDateOf(character, addiction);
    return character.clock.now < cureDate;
  });
}

export const lossTo = (addictions, key) => sum(addictions.map((addiction) => addiction[key]));

export function addAddiction(character, name, from, isRelapse) {
  const substance = substanceNamed(character, name);
  const earlier = character.addictions.filter((old) => old.name === name).length;
  const { cure_after } = substance;
  const cureTime = cure_after ? character.drawTime(`dosing.cure.${name}`, cure_after, earlier) : Infinity;
  const addiction = { ...substance, from, until: Infinity, isRelapse, cureTime };
  character.addictions.push(addiction);
  return addiction;
}

export function cureUpTo(character, time) {
  for (const addiction of currentAddictions(character)) {
    const date = cureDateOf(character, addiction);
    if (date <= time) cure(character, addiction, date);
  }
}

function cure(character, addiction, date) {
  addiction.until = date;
  endWithdrawal(character, addiction.name, date);
  character.note('a cure');
  // Moment: cure.
}

export const withdrawalFrom = ({ withdrawals }, name) =>
  withdrawals.find((withdrawal) => withdrawal.name === name && withdrawal.until === Infinity);

export function endWithdrawal(character, name, time) {
  const withdrawal = withdrawalFrom(character, name);
  if (withdrawal) withdrawal.until = time;
}

/** With no duration, dosing ends with its own schedule, unless it is linked to another section. */
export function endOfDosing(settings) {
  const givers = [...Object.values(settings.brewing?.formulas ?? {}), ...(settings.casting?.kit ?? [])];
  const weakens = Object.values(settings.dosing.substances).some(
    ({ energy_loss, skill_loss }) => energy_loss || skill_loss,
  );
  return weakens || givers.some(({ addictive }) => addictive) ? endOf(settings) : endOf(settings, ['dosing']);
}
