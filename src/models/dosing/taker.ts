import type { Stream } from '../../dice/dice.ts';
import type { Blend } from '../../rules/addiction/blend.ts';
import { type AddictionStatus, cureDate, type Habits } from '../../rules/addiction/habits.ts';
import { Points } from '../../rules/addiction/points.ts';
import type { Substance } from '../../rules/addiction/rules.ts';
import { FLOAT_ZERO } from '../../text/float.ts';
import type { World } from '../../world/world.ts';
import { CureDice } from './cure-dates.ts';
import type { AmendedRoll } from './events.ts';
import { type DoseListener, Intake } from './intake.ts';
import type { CravingListener, Referee, TakerHooks } from './listeners.ts';
import { DosingNarrator } from './narrator.ts';
import type { DosingRecord } from './record.ts';
import type { Regimen } from './regimen.ts';

export const FATIGUE_DICE = 'dosing.fatigue';

/** A character who takes doses, rolls for them, and is cured. Cures are applied when next they matter. */
export class Taker implements DoseListener {
  cravings: CravingListener | undefined = undefined;
  referee: Referee | undefined = undefined;
  hooks: TakerHooks | undefined = undefined;
  fatigue = 0;
  readonly intake: Intake;
  readonly narrator: DosingNarrator | undefined;
  habits: Habits;
  private readonly points: Points;
  private readonly fatigueDice: Stream;
  private readonly cureDice: CureDice;
  /** Doses only put cures off, so none needs looking for before this. */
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
    this.cureDice = new CureDice(regimen.drugs, this.intake.cures, world.dice);
  }

  begin(): void {
    const { regimen } = this;
    this.fatigue = this.fatigueDice.roll(regimen.settings.fatigue, 0, 0);
    this.narrator?.began(this.fatigue, regimen);
    this.hooks?.begin();
    this.intake.begin();
    this.cravings?.begin();
    this.habits = regimen.startingHabits;
    this.habits.forgetIfCrowded();
    this.noCureBefore = -Infinity;
    this.cureDice.begin();
    for (const drug of this.habits.addictions) {
      this.cureDice.roll(drug);
      this.record.startedAddicted(drug);
      this.cravings?.start(drug, 0);
    }
    this.hooks?.started(this.habits.addictions);
  }

  /** A substance in the form that `take` wants. */
  alone(substance: Substance): Blend {
    return this.intake.blends.only(substance);
  }

  take(single: Blend, time: number, luck: number): void {
    this.hooks?.taking(single.strongest, time);
    if (this.intake.take(single, time)) this.luck = luck;
    this.hooks?.took();
    this.cravings?.took(single.strongest, time);
  }

  dosed(dose: Blend, date: number): number {
    if (this.hooks !== undefined) return this.dosedWithHooks(dose, date, this.hooks);
    const status = this.statusAt(dose, date);
    if (status.target === undefined) this.passOver(dose, date);
    else this.rollFor(status.target, dose, date, this.pointsOf(dose, date, status));
    return dose.level;
  }

  closed(dose: Blend, date: number, isOfTheRun: boolean): void {
    this.hooks?.closed(dose, date, isOfTheRun);
  }

  /** Brings the habits up to date. */
  settle(time: number): void {
    const { mix } = this.intake;
    while (mix.blend !== undefined && time >= mix.closesAt) this.intake.close();
    this.cureUpTo(this.hooks === undefined ? time : Math.min(time, this.hooks.lastInstant));
  }

  /** Oldest first. While a mix is open the habits must stay as of its date, and a rule that hears of a cure can open one. */
  cureUpTo(time: number): void {
    while (time >= this.noCureBefore) {
      const { mix, cures } = this.intake;
      const { addictions } = this.habits;
      if (addictions.length === 0) {
        this.noCureBefore = Infinity;
        return;
      }
      const until = mix.blend !== undefined && mix.date < time ? mix.date : time;
      const first = cures.firstOf(addictions);
      const date = cures.of(first);
      if (date > until) {
        // A mix from before the run can still bring a cure forward, when it closes.
        if (until >= 0) this.noCureBefore = date;
        return;
      }
      this.cure(first, date, false);
    }
  }

  isAddictedAt(substance: Substance, time: number): boolean {
    this.settle(time);
    return this.feels(substance, time);
  }

  /** As `isAddictedAt`, for a taker that is kept up to date. */
  feels(substance: Substance, time: number): boolean {
    return this.habits.has(substance) && this.isUncuredAt(substance, time);
  }

  /** A rule that runs at an earlier date cannot put a cure before the latest dose. */
  cureByRule(substance: Substance, time: number): void {
    const date = Math.max(time, this.intake.mix.date);
    if (this.feels(substance, date)) this.cure(substance, date, true);
  }

  /** What the addictions take away in all, given what each substance's does. */
  lossAt(time: number, losses: readonly number[]): number {
    // With hooks it is up to date, and a rule that only asks must set nothing off.
    if (this.hooks === undefined) this.settle(time);
    const { addictions } = this.habits;
    let total = 0;
    for (let at = 0; at < addictions.length; at++)
      if (this.isUncuredAt(addictions[at], time)) total += losses[addictions[at].index];
    return total;
  }

  finish(end: number): void {
    this.intake.close();
    this.cureUpTo(this.hooks?.lastInstant ?? end - 1);
    // An outcome may still ask how things stand, and must change nothing.
    this.noCureBefore = Infinity;
  }

  /** As things stand. An open mix is the last dose of its own substances, though it has yet to be recorded. */
  cureDueFor(substance: Substance): number {
    const { intake } = this;
    const { blend, date } = intake.mix;
    return blend?.has(substance) ? cureDate(date, intake.cures.times[substance.index]) : intake.cures.of(substance);
  }

  /** An open mix holds cures back, but an addiction whose time is up is not felt meanwhile. */
  private isUncuredAt(substance: Substance, time: number): boolean {
    return time < this.cureDueFor(substance);
  }

  /** Hooks hear of a dose even if it cannot addict. */
  private dosedWithHooks(dose: Blend, date: number, hooks: TakerHooks): number {
    hooks.closing();
    const status = this.statusAt(dose, date);
    const { target } = status;
    const roll = hooks.events.beforeRoll(dose, date, this.pointsOf(dose, date, status), target ?? dose.strongest);
    if (target === undefined) this.passOver(dose, date);
    else this.rollFor(target, dose, date, roll);
    return hooks.events.level;
  }

  private statusAt(dose: Blend, date: number): AddictionStatus {
    if (date >= this.noCureBefore) this.cureUpTo(date);
    this.record.dosed();
    return this.habits.toward(dose);
  }

  private pointsOf(dose: Blend, date: number, status: AddictionStatus): Points {
    const { history } = this.intake;
    history.lookBack(dose, date);
    return this.points.reckon(status, history, this.fatigue);
  }

  private passOver(dose: Blend, date: number): void {
    this.narrator?.notRolled(dose, date);
    this.referee?.notRolled(dose, date);
  }

  private rollFor(target: Substance, dose: Blend, date: number, roll: Points | AmendedRoll): void {
    const { record, luck, referee } = this;
    record.rolled(this.points, roll, date);
    const isHit = referee === undefined ? roll.hit(luck) : referee.addicts(dose, date, target, roll);
    this.narrator?.rolled(dose, date, roll, luck, target, isHit);
    if (isHit) this.addict(target, date);
  }

  private addict(target: Substance, date: number): void {
    this.record.hooked(target, date, this.habits.everHad(target));
    this.habits = this.habits.form(target);
    this.cureDice.roll(target);
    this.noCureBefore = Math.min(this.noCureBefore, cureDate(date, this.intake.cures.times[target.index]));
    this.cravings?.start(target, date);
    this.hooks?.hooked(target);
  }

  private cure(drug: Substance, date: number, isByRule: boolean): void {
    this.habits = this.habits.cure(drug);
    this.record.cured(drug, date);
    this.cravings?.stop(drug, date);
    if (isByRule) this.narrator?.curedByRule(drug, date);
    else this.narrator?.cured(drug, date, this.intake.cures.times[drug.index]);
    this.hooks?.cured(drug, date);
  }
}
