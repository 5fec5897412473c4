import {
  addAddiction,
  cureDateOf,
  cureUpTo,
  currentAddictions,
  endWithdrawal,
  feltAddictions,
  wasEverAddicted,
  withdrawalFrom,
} from './addictions.ts';
import { daysCovered, distinct, named, rankedBy, sum } from './basics.ts';
import { buy, canBuy, goodOf } from './market.ts';
import { canJoinMix, closingTime, openDose, substanceNamed } from './mixes.ts';
import { pointsOf } from './points.ts';
import { scheduleOf } from './schedule.ts';

export function beginDosing(character) {
  const { dosing } = character.settings;
  character.fatigue = character.draw('dosing.fatigue', dosing.fatigue);
  takeHistory(character);
  for (const name of distinct(dosing.addicted_to)) {
    const addiction = addAddiction(character, name, 0, false);
    reviewAt(character, cureDateOf(character, addiction));
    awaitCraving(character, addiction, 0);
  }
  for (const { time, turn, entry, purpose, occurrence } of scheduleOf(character, 'dosing')) {
    character.clock.at(time, 'doses', turn, () => {
      for (const [at, choices] of entry.take.entries()) {
        const weights = choices.map(({ weight }) => weight);
        const pick = character.dice(`${purpose}.take`).fraction(occurrence, at) * sum(weights);
        const { name } = choices.find((_, index) => pick < sum(weights.slice(0, index + 1)));
        takeDose(character, name, character.dice(purpose).fraction(occurrence, at));
      }
    });
  }
}

export function finishDosing(character) {
  const { totals, addictions, withdrawals, scenario } = character;
  const end = scenario.endOfDosing;
  closeMix(character);
  cureUpTo(character, end - 1);
  const relapses = addictions.filter(({ isRelapse }) => isRelapse);
  totals['dosing.days_addicted'] = daysCovered(addictions, end);
  totals['dosing.days_relapsed'] = daysCovered(relapses, end);
  totals['dosing.days_in_withdrawal'] = daysCovered(withdrawals, end);
}

function takeHistory(character) {
  const history = rankedBy(character.settings.dosing.history, ({ ago }) => [-ago]);
  for (const [at, { take, ago, level, force, separate }] of history.entries()) {
    if (separate || history[at - 1]?.separate) closeMix(character);
    for (const name of take) {
      const usual = substanceNamed(character, name);
      const taking = { name, time: -ago, level: level ?? usual.level, force: force ?? usual.force };
      if (!canJoinMix(character, taking)) closeMix(character);
      character.mix.push(taking);
    }
  }
  if (character.mix.length === 0) return;
  // The last mix may still be joined, but its cures run from it already.
  restartCures(character, openDose(character));
  reviewAt(character, closingTime(character));
}

/** A substance is taken now: by the schedule, from a craving, in a potion or in a cast. */
export function takeDose(character, name, luck) {
  const { now } = character.clock;
  const taking = { ...substanceNamed(character, name), time: now, luck };
  if (canJoinMix(character, taking)) character.note('a mix');
  else {
    closeMix(character);
    cureUpTo(character, now);
  }
  character.mix.push(taking);
  endWithdrawal(character, name, now);
  reviewAt(character, closingTime(character));
  const addiction = named(currentAddictions(character), name);
  if (addiction) reviewAt(character, character.mix[0].time + addiction.cureTime);
}

function closeMix(character) {
  if (character.mix.length === 0) return;
  const dose = openDose(character);
  character.mix = [];
  if (dose.luck !== undefined) rollDose(character, dose);
  character.doses.push(dose);
  restartCures(character, dose);
}

function rollDose(character, dose) {
  cureUpTo(character, dose.date);
  character.count('dosing.doses');
  if (dose.date < 0) character.note('a dose joins a mix of the history');
  const target = dose.names.find((name) => !named(currentAddictions(character), name));
  const chance = (pointsOf(character, dose) * character.settings.dosing.rules.percent_per_point) / 100;
  // Moment: dose.
  if (target !== undefined && dose.luck < chance) formAddiction(character, target, dose.date);
}

function formAddiction(character, name, date) {
  const addiction = addAddiction(character, name, date, wasEverAddicted(character, name));
  character.count('dosing.addictions');
  if (addiction.isRelapse) character.count('dosing.relapses');
  character.totals['dosing.addicted'] = character.totals[`dosing.addicted.${addiction.title}`] = 1;
  reviewAt(character, date + addiction.cureTime);
  awaitCraving(character, addiction, date);
  // Moment: addiction.
}

function restartCures(character, { names, date }) {
  for (const name of names) character.lastDose.set(name, date);
}

/** At that time, closes the mix if its window is over, and ends what is cured. */
function reviewAt(character, time) {
  const { clock, scenario } = character;
  if (time >= scenario.endOfDosing) return;
  clock.at(Math.max(time, clock.now), 'cures', [], () => {
    if (character.mix.length > 0 && clock.now >= closingTime(character)) closeMix(character);
    cureUpTo(character, character.mix[0]?.time ?? clock.now);
    const felt = feltAddictions(character);
    for (const addiction of currentAddictions(character).filter((one) => !felt.includes(one))) {
      character.note('a cure falls due within an open mix');
      endWithdrawal(character, addiction.name, cureDateInMix(character, addiction));
    }
  });
}

function cureDateInMix(character, addiction) {
  const { names, date } = openDose(character);
  return names.includes(addiction.name) ? date + addiction.cureTime : cureDateOf(character, addiction);
}

/** Cravings run from the addiction's date. Those that fell before its mix was rolled are not made up. */
function awaitCraving(character, addiction, after) {
  const { clock, scenario, cravingGaps } = character;
  if (addiction.craving === undefined) return;
  let time = after;
  do {
    const drawn = cravingGaps.get(addiction.name) ?? 0;
    time += character.drawTime(`dosing.craving.${addiction.name}`, addiction.craving, drawn, 1);
    cravingGaps.set(addiction.name, drawn + 1);
  } while (time < clock.now);
  const turn = [scenario.substances.findIndex(({ name }) => name === addiction.name)];
  if (time < scenario.endOfDosing) clock.at(time, 'cravings', turn, () => crave(character, addiction));
}

function crave(character, addiction) {
  const { name, craving } = addiction;
  const { scenario, clock } = character;
  if (addiction.until < Infinity) {
    if (named(currentAddictions(character), name)) character.note('a relapse before the old craving was due');
    return;
  }
  awaitCraving(character, addiction, clock.now);
  if (!feltAddictions(character).includes(addiction)) return;
  const good = goodOf(scenario, scenario.traits.thing(name));
  if (canBuy(character, good, 1)) {
    buy(character, 'dosing', good, 1);
    character.count('dosing.craved_doses');
    const luck = character.dice(`dosing.craving.${name}`).fraction(Math.floor(clock.now / craving.shortest), 0);
    takeDose(character, name, luck);
  } else if (!withdrawalFrom(character, name)) character.withdrawals.push({ name, from: clock.now, until: Infinity });
}
