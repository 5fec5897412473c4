import type { Stream } from '../../dice/dice.ts';
import type { TimeSpread } from '../../dice/time-spread.ts';
import type { Blend } from '../../rules/addiction/blend.ts';
import { cureDate, type Habits } from '../../rules/addiction/habits.ts';
import { Points, type Roll } from '../../rules/addiction/points.ts';
import type { Substance } from '../../rules/addiction/rules.ts';
import { FLOAT_ZERO } from '../../text/float.ts';
import { fold } from '../../text/names.ts';
import type { World } from '../../world/world.ts';
import { type DoseListener, Intake } from './intake.ts';
import { DosingNarrator } from './narrator.ts';
import type { DosingRecord } from './record.ts';
import type { Regimen } from './regimen.ts';

/** What cravings must be told of a taker. */
export interface CravingListener {
  begin(): void;
  start(substance: Substance, date: number): void;
  took(substance: Substance, time: number): void;
  stop(substance: Substance, date: number): void;
}

/** Stands in for the dice, where rolls are made at a table. It is shown every dose of the run. */
export interface Referee {
  /** Whether the dose addicts. `roll` holds only during the call, and has the chance that the dice would be given. */
  addicts(dose: Blend, date: number, target: Substance, roll: Roll): boolean;
  notRolled(dose: Blend, date: number): void;
}

export const FATIGUE_DICE = 'dosing.fatigue';

interface RandomCure {
  readonly index: number;
  readonly time: TimeSpread;
  readonly dice: Stream;
  rolls: number;
}

/** A character who takes doses, rolls for them, and is cured. Cures are applied when next they matter. */
export class Taker implements DoseListener {
  cravings: CravingListener | undefined = undefined;
  referee: Referee | undefined = undefined;
  fatigue = 0;
  readonly intake: Intake;
  readonly narrator: DosingNarrator | undefined;
  habits: Habits;
  private readonly points: Points;
  private readonly fatigueDice: Stream;
  /** For the substances whose cure takes a random time. */
  private readonly randomCures: RandomCure[];
  /** Doses put cures off, so this holds until there is a new addiction. */
  private noCureBefore = -Infinity;
  /** The draw that decides the open mix. */
  private luck = FLOAT_ZERO;

  constructor(
    private readonly regimen: Regimen,
    private readonly record: DosingRecord,
    world: World,
  ) {
    const tell = world.teller('dosing');
    this.narrator = tell && new DosingNarrator(tell);
    this.intake = new Intake(regimen, this);
    this.habits = regimen.startingHabits;
    this.points = new Points(regimen.rules);
    this.fatigueDice = world.dice.stream(FATIGUE_DICE);
    this.randomCures = regimen.drugs.flatMap(({ index, name, cureAfter: time }) =>
      time?.isFixed === false ? [{ index, time, dice: world.dice.stream(`dosing.cure.${fold(name)}`), rolls: 0 }] : [],
    );
  }

  begin(): void {
    const { regimen } = this;
    this.fatigue = this.fatigueDice.roll(regimen.settings.fatigue, 0, 0);
    this.narrator?.began(this.fatigue, regimen);
    this.intake.begin();
    this.cravings?.begin();
    this.habits = regimen.startingHabits;
    this.habits.forgetIfCrowded();
    this.noCureBefore = -Infinity;
    for (const cure of this.randomCures) cure.rolls = 0;
    for (const drug of this.habits.addictions) {
      this.rollCure(drug);
      this.record.startedAddicted(drug);
      this.cravings?.start(drug, 0);
    }
  }

  /** A substance in the form that `take` wants. */
  alone(substance: Substance): Blend {
    return this.intake.blends.only(substance);
  }

  take(single: Blend, time: number, luck: number): void {
    if (this.intake.take(single, time)) this.luck = luck;
    this.cravings?.took(single.strongest, time);
  }

  dosed(dose: Blend, date: number): void {
    this.cureUpTo(date);
    const { habits, record } = this;
    record.dosed();
    const status = habits.toward(dose);
    const { target } = status;
    if (target === undefined) {
      this.narrator?.notRolled(dose, date);
      this.referee?.notRolled(dose, date);
      return;
    }
    const { history } = this.intake;
    history.lookBack(dose, date);
    const points = this.points.reckon(status, history, this.fatigue);
    const { luck } = this;
    record.rolled(points, date);
    this.narrator?.rolled(dose, date, points, luck, target);
    if (!(this.referee === undefined ? points.hit(luck) : this.referee.addicts(dose, date, target, points))) return;
    record.hooked(target, date, habits.everHad(target));
    this.habits = habits.form(target);
    this.rollCure(target);
    this.noCureBefore = -Infinity;
    this.cravings?.start(target, date);
  }

  /** Brings the habits up to date. While a mix is open, they must stay as of its date. */
  settle(time: number): void {
    const { mix } = this.intake;
    if (time >= mix.closesAt) this.intake.close();
    this.cureUpTo(mix.blend === undefined ? time : mix.date);
  }

  isAddictedAt(substance: Substance, time: number): boolean {
    this.settle(time);
    return this.habits.has(substance) && this.isUncuredAt(substance, time);
  }

  /** What the addictions take away in all, given what each substance's does. */
  lossAt(time: number, losses: readonly number[]): number {
    this.settle(time);
    const { addictions } = this.habits;
    let total = 0;
    for (let at = 0; at < addictions.length; at++)
      if (this.isUncuredAt(addictions[at], time)) total += losses[addictions[at].index];
    return total;
  }

  finish(end: number): void {
    this.intake.close();
    this.cureUpTo(end - 1);
  }

  /** As things stand. An open mix is the last dose of its own substances, though it has yet to be recorded. */
  cureDueFor(substance: Substance): number {
    const { intake } = this;
    const { blend, date } = intake.mix;
    return blend?.has(substance) ? cureDate(date, intake.cureTimes[substance.index]) : intake.cureDateOf(substance);
  }

  /** An open mix holds cures back, but an addiction whose time is up is not felt meanwhile. */
  private isUncuredAt(substance: Substance, time: number): boolean {
    return time < this.cureDueFor(substance);
  }

  private rollCure({ index }: Substance): void {
    for (const cure of this.randomCures)
      if (cure.index === index) this.intake.cureTimes[index] = cure.time.roll(cure.dice, cure.rolls++);
  }

  private cureUpTo(time: number): void {
    if (time < this.noCureBefore) return;
    // A mix from before the run can still bring a cure forward, when it closes.
    if (time >= 0) this.noCureBefore = Infinity;
    const { addictions } = this.habits;
    for (let at = 0; at < addictions.length; at++) {
      const date = this.intake.cureDateOf(addictions[at]);
      if (date <= time) this.cure(addictions[at], date);
      else if (date < this.noCureBefore) this.noCureBefore = date;
    }
  }

  private cure(drug: Substance, date: number): void {
    this.habits = this.habits.cure(drug);
    this.record.cured(drug, date);
    this.cravings?.stop(drug, date);
    this.narrator?.cured(drug, date, this.intake.cureTimes[drug.index]);
  }
}
