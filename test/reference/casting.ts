import { THREE_D6 } from '../../src/dice/notation.ts';
import { Colleges } from '../../src/rules/magic/colleges.ts';
import { selectIngredients } from '../../src/rules/magic/selection.ts';
import { Traits } from '../../src/rules/magic/traits.ts';
import { Scale } from '../../src/rules/magic/worth.ts';
import { eventsOf, isOnSale } from './world.ts';

const traits = new Traits();
const colleges = new Colleges(traits);

/** Spells with a plain count of prerequisites, cast with durables first. */
export function referenceCasting({ casting, market }, stream) {
  const { rules, schedule } = casting;
  const skill = stream('casting.skill').roll(casting.skill, 0, 0);
  const kit = casting.kit.map(itemOf);
  const inOrder = kit.toSorted((a, b) => a.reach - b.reach);
  const totals = {
    attempts: 0,
    blocked: 0,
    short: 0,
    successes: 0,
    critical_failures: 0,
    energy: 0,
    seconds: 0,
    pinches: 0,
    items_lost: 0,
    backlash: 0,
  };
  const end = Math.max(
    ...schedule.map(({ at, every, times, jitter }) => at.longest + (times - 1) * every.longest + jitter),
  );
  let restock = casting.restock_every?.shortest ?? Infinity;
  /** When each point of energy that is owed comes back. */
  let owed = [];

  for (const { time, entry, occurrence, purpose } of eventsOf('casting', schedule, stream)) {
    for (; restock <= Math.min(time, end); restock += casting.restock_every.shortest) {
      for (const item of kit) if (isOnSale(item.whole, restock, 1, market, stream)) item.left = item.full;
    }
    const spell = casting.spells[entry.cast[0].name];
    const need = Math.max(0, Math.ceil(spell.prerequisites / 2) - Math.floor(Math.max(0, skill - 12) / 3));
    const scale = new Scale(colleges.entries(spell.college[0]), new Set(), 'self', traits);
    const { used, missing } = selectIngredients(inOrder, [{ scale, need }], (item, count) => item.left >= count);
    const effective = skill - rules.penalty_per_missing * missing;
    const cost =
      Math.max(0, spell.cost - (skill >= 15 ? 1 + Math.floor((skill - 15) / 5) : 0)) +
      rules.energy_per_missing * missing;
    owed = owed.filter((due) => due > time);
    if ((missing > 0 && !rules.cast_short) || effective < 3 || cost > casting.energy.lowest - owed.length) {
      totals.blocked++;
      continue;
    }
    const roll = stream(purpose).roll(THREE_D6, occurrence, 0);
    const isTriumph = roll <= (effective >= 16 ? 6 : effective === 15 ? 5 : 4);
    const isDisaster = !isTriumph && (roll >= (effective <= 15 ? 17 : 18) || roll >= effective + 10);
    const succeeds = isTriumph || (roll <= effective && roll < 17);
    const paid = isTriumph ? 0 : succeeds || isDisaster ? cost : Math.min(1, cost);
    for (let point = 0; point < paid; point++) owed.push((owed.at(-1) ?? time) + rules.energy_recovery);
    totals.attempts++;
    totals.short += Number(missing > 0);
    totals.successes += Number(succeeds);
    totals.critical_failures += Number(isDisaster);
    totals.energy += paid;
    totals.seconds += Math.max(1, new Set(used.filter(({ needsReady }) => needsReady)).size);
    for (const item of used.filter(({ isExpendable, isHuge }) => isExpendable || (isDisaster && !isHuge))) {
      item.left--;
      totals[item.isExpendable ? 'pinches' : 'items_lost']++;
    }
    if (isDisaster && used.some(({ isHuge }) => isHuge))
      totals.backlash += stream(`${purpose}.backlash`).roll(rules.backlash, occurrence, 0);
  }
  return Object.fromEntries(Object.entries(totals).map(([name, value]) => [`casting.${name}`, value]));
}

function itemOf({ item, is, mix, pinches, count = 1, worn, huge }) {
  const whole = traits.material(item, [...is, ...mix]);
  const isExpendable = pinches !== undefined;
  const full = pinches ?? count;
  const materials = mix.length > 0 ? mix.map((kind) => traits.material(kind)) : [whole];
  return {
    whole,
    materials,
    isMasala: mix.length > 0,
    isExpendable,
    isHuge: huge,
    full,
    left: full,
    needsReady: !worn && !huge,
    reach: huge ? 3 : isExpendable ? 2 : worn ? 0 : 1,
  };
}
