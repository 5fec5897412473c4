import type { Dice, Stream } from '../../dice/dice.ts';
import { THREE_D6 } from '../../dice/notation.ts';
import type { LentValue } from '../../language/loans.ts';
import { CRITICAL_FAILURE, energyPaid, LOWEST_SKILL, outcomeOf, succeeded } from '../../rules/magic/roll.ts';
import { MANA, secondsToCast } from '../../rules/magic/rules.ts';
import { fold } from '../../text/names.ts';
import type { World } from '../../world/world.ts';
import { Tiredness } from './energy.ts';
import type { Kit } from './kit.ts';
import type { CastingNarrator } from './narrator.ts';
import type { CastingRecord } from './record.ts';
import type { CastingSettings } from './schema.ts';
import type { Spell } from './spell.ts';
import type { CastIngredients, Preparation, SpellSetup } from './spell-setup.ts';

/** The dice of one entry of the schedule. */
export class CastDice {
  readonly roll: Stream;
  readonly backlash: Stream;
  readonly ready: Stream;
  readonly addiction: Stream;

  constructor(purpose: string, dice: Dice) {
    this.roll = dice.stream(purpose);
    this.backlash = dice.stream(`${purpose}.backlash`);
    this.ready = dice.stream(`${purpose}.ready`);
    this.addiction = dice.stream(`${purpose}.addiction`);
  }
}

/** Why a spell was not rolled. */
export type Obstacle = 'ingredients' | 'skill' | 'energy';

/** A character who casts spells, and uses up the kit. */
export class Caster {
  readonly tiredness: Tiredness;
  /** By spell, with the mana counted in. */
  private readonly skills: Int32Array;
  /** Changes whenever the skills in effect do: with each character, and with their addictions. */
  private form = 0;
  private skillLoss = 0;
  private energy = 0;
  private fastReady = 0;
  private readonly attributeDice: Record<'skill' | 'energy' | 'fastReady', Stream>;
  private readonly skillDice: (Stream | undefined)[];
  /** Undefined where nothing can weaken the caster in that way. */
  private readonly lostSkill: LentValue | undefined;
  private readonly lostEnergy: LentValue | undefined;
  private readonly castsShort: boolean;

  constructor(
    private readonly settings: CastingSettings,
    private readonly spells: readonly Spell[],
    private readonly kit: Kit,
    private readonly record: CastingRecord,
    private readonly narrator: CastingNarrator | undefined,
    { dice, links }: World,
  ) {
    this.tiredness = new Tiredness(settings.rules.energy_recovery);
    this.skills = new Int32Array(spells.length);
    this.attributeDice = {
      skill: dice.stream('casting.skill'),
      energy: dice.stream('casting.energy'),
      fastReady: dice.stream('casting.fast_ready'),
    };
    this.skillDice = spells.map(({ name, settings: own }) =>
      own.skill && !own.skill.isFixed ? dice.stream(`casting.spells.${fold(name)}.skill`) : undefined,
    );
    this.lostSkill = links.values.get('skill loss');
    this.lostEnergy = links.values.get('energy loss');
    this.castsShort = settings.rules.cast_short && settings.when_short === 'cast';
  }

  begin(): void {
    const { settings, attributeDice } = this;
    const skill = attributeDice.skill.roll(settings.skill, 0, 0);
    const mana = MANA[settings.mana];
    for (const { index, settings: own } of this.spells) {
      this.skills[index] =
        mana + (own.skill === undefined ? skill : (this.skillDice[index]?.roll(own.skill, 0, 0) ?? own.skill.lowest));
    }
    this.energy = attributeDice.energy.roll(settings.energy, 0, 0);
    this.fastReady = settings.fast_ready === undefined ? 0 : attributeDice.fastReady.roll(settings.fast_ready, 0, 0);
    this.form++;
    this.skillLoss = 0;
    this.tiredness.begin();
    this.narrator?.began(skill, this.energy, this.kit);
  }

  prepare(setup: SpellSetup): Preparation {
    if (setup.latestForm !== this.form) {
      const { spell } = setup;
      const { skills, skillLoss } = this;
      setup.latest = setup.at(skills[spell.index] - skillLoss, skills[(spell.enchants ?? spell).index] - skillLoss);
      setup.latestForm = this.form;
    }
    return setup.latest as Preparation;
  }

  /** Casts the spell, or returns what stands in the way, having spent nothing. */
  attempt(setup: SpellSetup, dice: CastDice, time: number, occurrence: number): Obstacle | undefined {
    const { spell } = setup;
    if (this.lostSkill !== undefined) this.weaken(this.lostSkill.get(0, time));
    const energyLoss = this.lostEnergy === undefined ? 0 : this.lostEnergy.get(0, time);
    const preparation = this.prepare(setup);
    const ingredients = preparation.ingredientChoices.consult();
    const { missing, skill, cost } = ingredients;
    const energyLeft = Math.max(0, this.energy - energyLoss - this.tiredness.at(time));
    this.narrator?.weighed({
      spell,
      need: preparation.need,
      ingredients,
      skill,
      ownSkill: this.skills[spell.index],
      skillLoss: this.skillLoss,
      cost,
      energyLeft,
    });
    if (missing > 0 && !this.castsShort) return 'ingredients';
    if (skill < LOWEST_SKILL) return missing > 0 ? 'ingredients' : 'skill';
    if (cost > energyLeft) return 'energy';

    const roll = dice.roll.roll(THREE_D6, occurrence, 0);
    const outcome = outcomeOf(roll, skill);
    const paid = energyPaid(outcome, cost, spell.isInformation);
    const seconds =
      this.fastReady < LOWEST_SKILL
        ? ingredients.seconds
        : secondsToCast(spell.settings.time, this.readiesFor(ingredients, dice, occurrence));
    this.tiredness.add(paid);
    this.record.attempted(spell, outcome, missing > 0, paid, seconds);
    this.narrator?.cast(time, roll, outcome, paid, seconds);
    this.consume(ingredients, dice, time, occurrence);
    if (outcome === CRITICAL_FAILURE) this.wreck(ingredients, dice, time, occurrence);
    return undefined;
  }

  private weaken(skillLoss: number): void {
    if (skillLoss !== this.skillLoss) this.form++;
    this.skillLoss = skillLoss;
  }

  /** Each item that Fast-Ready does not bring to hand takes a Ready. */
  private readiesFor({ readies }: CastIngredients, dice: CastDice, occurrence: number): number {
    let needed = 0;
    for (let item = 0; item < readies; item++) {
      if (!succeeded(outcomeOf(dice.ready.roll(THREE_D6, occurrence, item), this.fastReady))) needed++;
    }
    return needed;
  }

  /** Pinches are lost whatever the roll. */
  private consume({ consumed }: CastIngredients, dice: CastDice, time: number, occurrence: number): void {
    for (let at = 0; at < consumed.length; at++) {
      const { item, count } = consumed[at];
      item.dose?.(time, dice.addiction.fraction(occurrence, item.index));
      if (item.sort !== 'expendable') continue;
      this.record.pinches.value += count;
      if (item.liesAbout) continue;
      item.holding.remove(count);
      if (item.holding.quantity > 0) continue;
      this.record.lost(item, 'ran out');
      this.narrator?.ranOut(item, time);
    }
  }

  /** A critical failure destroys the durables used. A huge object survives, and hurts the caster once. */
  private wreck({ uses }: CastIngredients, dice: CastDice, time: number, occurrence: number): void {
    for (const { item } of uses) {
      if (item.sort !== 'durable' && item.sort !== 'worn') continue;
      this.record.itemsLost.value++;
      this.narrator?.destroyed(item, time);
      if (item.liesAbout) continue;
      item.holding.remove(1);
      this.record.lost(item, 'broke');
    }
    if (!uses.some(({ item }) => item.sort === 'huge')) return;
    const damage = dice.backlash.roll(this.settings.rules.backlash, occurrence, 0);
    this.record.backlash.value += damage;
    this.narrator?.hurt(damage, time);
  }
}
