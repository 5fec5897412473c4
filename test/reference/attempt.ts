import { feltAddictions, lossTo } from './addictions.ts';
import { distinct } from './basics.ts';
import { takeDose } from './dosing.ts';
import { spendEnergy } from './energy.ts';
import { chooseIngredients } from './ingredients.ts';
import { underlyingOf } from './spells.ts';
import { rollAgainst } from './success-roll.ts';

/** The skill, need, ingredients and cost of a cast, as things stand. */
export function prepare(character, cast, skillLoss) {
  const { mana, rules } = character.settings.casting;
  const { spell } = cast;
  const skillWith = ({ name }) =>
    character.skill + character.skillWith.get(name) - skillLoss - (mana === 'low' ? 5 : 0);
  const skill = skillWith(spell);

  const underlying = underlyingOf(character.scenario, spell);
  const mastery = Math.floor(Math.max(0, skillWith(underlying) - rules.skill_base) / rules.skill_step);
  const need = Math.max(0, Math.ceil(underlying.count / rules.prerequisites_per_ingredient) - mastery);
  const { items, missing } = chooseIngredients(character, cast, need, skill);

  const discount = skill >= 15 && !spell.tags.includes('blocking') ? 1 + Math.floor((skill - 15) / 5) : 0;
  const cost = Math.max(0, spell.cost - discount) + rules.energy_per_missing * missing;
  const penalty = missing > 0 ? rules.penalty_per_missing * missing + rules.penalty_when_short : 0;
  return { need, items, missing, cost, effectiveSkill: skill - penalty };
}

/** Rolls the cast; or spends nothing, and returns what it wants: ingredients, skill or energy. */
export function attempt(character, cast, occasion) {
  const { when_short, rules } = character.settings.casting;
  const { spell } = cast;
  const addictions = feltAddictions(character);
  const [skillLoss, energyLoss] = [lossTo(addictions, 'skill_loss'), lossTo(addictions, 'energy_loss')];
  const { items, missing, cost, effectiveSkill } = prepare(character, cast, skillLoss);
  if (skillLoss + energyLoss > 0) character.note('an addiction weakens a cast');
  // Moment: spell_roll.
  if (missing > 0 && (!rules.cast_short || when_short === 'wait')) return 'ingredients';
  if (effectiveSkill < 3) return missing > 0 ? 'ingredients' : 'skill';
  if (cost > Math.max(0, character.energy - energyLoss)) return 'energy';

  const luck = character.dice(occasion.purpose).fraction(occasion.occurrence, 0);
  const { isSuccess, isCritical } = rollAgainst(effectiveSkill, luck);
  let paid = cost;
  if (isSuccess && isCritical) paid = 0;
  if (!isSuccess && !isCritical && !spell.tags.includes('information')) paid = Math.min(1, cost);
  spendEnergy(character, paid);

  character.count('casting.attempts');
  character.count('casting.energy', paid);
  character.count('casting.seconds', Math.max(spell.time, readiesFor(character, items, occasion)));
  if (isSuccess) character.count('casting.successes');
  if (missing > 0) {
    character.count('casting.short');
    character.count(`casting.short_or_blocked.${spell.title}`);
  }
  if (spell.enchants) character.note('an enchantment');
  consume(character, items, occasion);
  if (isCritical && !isSuccess) wreck(character, items, occasion);
  // Moment: spell_cast.
  return undefined;
}

function readiesFor(character, items, { purpose, occurrence }) {
  const { fastReady } = character;
  const inPouches = distinct(items).filter(({ isWorn, isHuge }) => !isWorn && !isHuge);
  const isSaved = (at) =>
    fastReady >= 3 && rollAgainst(fastReady, character.dice(`${purpose}.ready`).fraction(occurrence, at)).isSuccess;
  return inPouches.filter((_, at) => !isSaved(at)).length;
}

/** Pinches are lost, and what is addictive is one dose, whatever the roll. */
function consume(character, items, { purpose, occurrence }) {
  for (const item of items.filter(({ isExpendable }) => isExpendable)) {
    character.count('casting.pinches');
    if (!item.liesAbout) item.quantity--;
    if (item.isMasala) character.note('a masala is used');
  }
  for (const item of distinct(items).filter(({ addictive }) => addictive)) {
    const luck = character.dice(`${purpose}.addiction`).fraction(occurrence, character.kit.indexOf(item));
    character.note('an ingredient is a dose');
    takeDose(character, item.addictive, luck);
  }
}

function wreck(character, items, { purpose, occurrence }) {
  character.count('casting.critical_failures');
  for (const item of items.filter(({ isExpendable, isHuge }) => !isExpendable && !isHuge)) {
    character.count('casting.items_lost');
    if (!item.liesAbout) item.quantity--;
  }
  if (!items.some(({ isHuge }) => isHuge)) return;
  const { backlash } = character.settings.casting.rules;
  character.count('casting.backlash', character.dice(`${purpose}.backlash`).roll(backlash, occurrence, 0));
}
