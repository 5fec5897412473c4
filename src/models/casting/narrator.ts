import { OUTCOME_NAMES, type RollOutcome } from '../../rules/magic/roll.ts';
import { formatMoment } from '../../text/times.ts';
import { figure, list, plural } from '../../text/wording.ts';
import type { Tell } from '../../world/world.ts';
import type { Item, Kit } from './kit.ts';
import type { Spell } from './spell.ts';
import type { CastIngredients } from './spell-setup.ts';

/** How things stand just before a spell is rolled or blocked. */
interface Situation {
  spell: Spell;
  need: number;
  ingredients: CastIngredients;
  skill: number;
  ownSkill: number;
  skillLoss: number;
  /** From a house rule. */
  bonus: number;
  cost: number;
  energyLeft: number;
}

function amountOf(item: Item, count: number): string {
  if (item.sort === 'expendable') return `${plural(count, 'pinch', 'pinches')} of ${item.name}`;
  return count === 1 ? item.name : `${item.name} ×${count}`;
}

/** Puts a character's casting into words. */
export class CastingNarrator {
  private situation = {} as Situation;

  constructor(private readonly tell: Tell) {}

  began(skill: number, energy: number, { starting }: Kit): void {
    const kit = list(
      starting.map((item) => amountOf(item, item.holding.full)),
      'and',
      30,
    );
    this.tell(0, `General skill ${skill}, energy ${energy}. Carries ${kit || 'nothing'}.`);
  }

  weighed(situation: Situation): void {
    this.situation = situation;
  }

  cast(time: number, roll: number, outcome: RollOutcome, paid: number, seconds: number): void {
    const result = `Rolled ${roll} against ${this.skill}: ${OUTCOME_NAMES[outcome]}`;
    const cost = `It takes ${plural(seconds, 'second')} and ${paid || 'no'} energy`;
    this.tell(time, `Casts ${this.situation.spell.name}: ${this.ingredients}. ${result}. ${cost}.`);
  }

  blocked(isForEnergy: boolean, time: number, retry?: number): void {
    const { spell, cost, energyLeft, skill } = this.situation;
    const lack = skill < 3 ? `${this.ingredients}, which leaves ${this.skill}, below 3` : this.ingredients;
    const why = isForEnergy ? `it costs ${cost} energy, and ${energyLeft} is left` : lack;
    this.tell(
      time,
      retry === undefined
        ? `Cannot cast ${spell.name}: ${why}.`
        : `Puts off ${spell.name} until ${formatMoment(retry)}: ${why}.`,
    );
  }

  ranOut({ name }: Item, time: number): void {
    this.tell(time, `Runs out of ${name}.`);
  }

  destroyed({ name }: Item, time: number): void {
    this.tell(time, `Loses ${name} to the critical failure.`);
  }

  hurt(damage: number, time: number): void {
    this.tell(time, `Takes ${damage} damage from the backlash of a huge object.`);
  }

  bought(item: Item, count: number, time: number, inPlaceOf?: Item): void {
    const { lot, good } = item.holding;
    this.tell(
      time,
      `Buys ${amountOf(item, count)} for ${good.sumText(count * lot * good.price)}${inPlaceOf ? `, in place of ${inPlaceOf.name}` : ''}.`,
    );
  }

  couldNotRefill({ name }: Item, time: number): void {
    this.tell(time, `Cannot refill ${name}: it is sold out, or too dear.`);
  }

  private get ingredients(): string {
    const { need, ingredients } = this.situation;
    const used = list(
      [...ingredients.conditions, ...ingredients.uses.map(({ item, count }) => amountOf(item, count))],
      'and',
      30,
    );
    if (need === 0) return 'needs no ingredient';
    const needs = `needs ${plural(need, 'ingredient')}`;
    if (ingredients.missing === 0) return `${needs}, and uses ${used}`;
    return used ? `${needs}, and is ${ingredients.missing} short with ${used}` : `${needs}, and has none`;
  }

  private get skill(): string {
    const { skill, ownSkill, skillLoss, bonus } = this.situation;
    const forShort = ownSkill - skillLoss + bonus - skill;
    const losses =
      (skillLoss > 0 ? ` − ${skillLoss} (addiction)` : '') +
      (forShort > 0 ? ` − ${forShort} (short)` : '') +
      (bonus === 0 ? '' : ` ${bonus < 0 ? '−' : '+'} ${Math.abs(bonus)} (house rule)`);
    return `skill ${figure(ownSkill)}${losses && `${losses} = ${figure(skill)}`}`;
  }
}
