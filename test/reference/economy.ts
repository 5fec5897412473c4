import { daysCovered, sum } from './basics.ts';
import { nextVisit } from './market.ts';
import { endOf, occurrencesOf, purposeOf, upkeep } from './schedule.ts';

/** Shortages, income and theft: what the market does to a character by itself. */
export function beginEconomy(character) {
  const { settings, clock } = character;
  const { purse, income, theft, shortages } = settings.market;
  const end = endOf(settings);
  character.shortages = shortages.map((shortage, place) => ({
    ...shortage,
    spans: spansOf(character, shortage, purposeOf('market.shortages', shortages, place)),
  }));
  if (purse || income) character.purse = purse ? character.draw('market.purse', purse) : 0;
  if (income) {
    for (const { time, occurrence } of occurrencesOf(character, upkeep(income.every), 'market.income', end))
      clock.at(time, 'income', [], () => earn(character, occurrence));
  }
  if (theft) {
    for (const { time, occurrence } of occurrencesOf(character, upkeep(theft.every, theft.chance), 'market.theft', end))
      clock.at(time, 'theft', [], () => beRobbed(character, occurrence));
  }
}

export function finishEconomy(character) {
  const { totals, settings } = character;
  const end = endOf(settings);
  const spent = ['dosing', 'brewing', 'casting', 'elixirs'].map((section) => totals[`${section}.spent`] ?? 0);
  const spans = character.shortages.flatMap((shortage) => shortage.spans);
  totals['market.spent'] = sum(spent);
  totals['market.weight'] = character.poundSeconds / end;
  totals['market.days_in_shortage'] = daysCovered(spans, end);
  if (character.purse < Infinity) totals['market.purse'] = character.purse;
}

/** Both ends of a shortage are felt from the next visit. */
function spansOf(character, { from, until = Infinity, every, chance, lasts }, purpose) {
  const { settings } = character;
  const lastChance = every ? Math.min(until, endOf(settings)) : until;
  return occurrencesOf(character, { at: from, every, chance }, purpose, lastChance).map(({ time, occurrence }) => {
    const length = lasts ? character.drawTime(`${purpose}.lasts`, lasts, occurrence) : Infinity;
    return { from: nextVisit(settings, time), until: nextVisit(settings, Math.min(until, time + length)) };
  });
}

function earn(character, occurrence) {
  const amount = character.dice('market.income').roll(character.settings.market.income.amount, occurrence, 0);
  character.purse += amount;
  character.count('market.income', amount);
}

const carriedBy = ({ pantry, kit }) => [...pantry, ...kit].filter(({ isCarried }) => isCarried);

export const weightCarried = (character) =>
  sum(carriedBy(character).map(({ quantity, unitsEach, good }) => quantity * unitsEach * good.weight));

/** A thief takes all of one thing, picked in proportion to its value at ordinary prices. */
function beRobbed(character, occurrence) {
  const stores = carriedBy(character);
  const values = stores.map(({ quantity, unitsEach, good }) => quantity * unitsEach * good.price);
  const pick = character.dice('market.theft').fraction(occurrence, 0) * sum(values);
  const at = values.findIndex((_, index) => pick < sum(values.slice(0, index + 1)));
  if (at === -1) return;
  stores[at].quantity = 0;
  character.count('market.thefts');
  character.count('market.stolen', values[at]);
}
