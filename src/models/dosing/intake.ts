import { type Blend, Blends } from '../../rules/addiction/blend.ts';
import { cureDate } from '../../rules/addiction/habits.ts';
import { DoseHistory } from '../../rules/addiction/history.ts';
import { Mix } from '../../rules/addiction/mix.ts';
import { type Substance, windowOf } from '../../rules/addiction/rules.ts';
import type { Regimen, Taking } from './regimen.ts';

export interface DoseListener {
  /** A dose of the run has closed. The history and the cure dates do not include it yet. Gives what it counts as later. */
  dosed(dose: Blend, date: number): Blend;
  /** Any dose is now on record. The listener may take others. */
  closed?(dose: Blend, date: number, isOfTheRun: boolean): void;
}

/** Turns substances taken into doses, and remembers them. It rolls nothing, so sampling and solving share it. */
export class Intake {
  readonly blends: Blends;
  readonly mix: Mix;
  readonly history: DoseHistory;
  /** By substance, how long its cure takes: the longest that it can, until someone rolls for it. */
  readonly cureTimes: number[];
  /** By substance, a time before which its cure does not start to count. */
  readonly curesFrom: number[];
  /** How many substances of the open mix were taken in the run, and not before it. */
  private ofTheRun = 0;

  constructor(
    private readonly regimen: Regimen,
    private readonly listener: DoseListener,
  ) {
    const { drugs, rules } = regimen;
    this.cureTimes = drugs.map(({ cureAfter }) => cureAfter?.longest ?? Infinity);
    this.curesFrom = drugs.map(() => -Infinity);
    this.blends = new Blends(drugs, rules);
    this.mix = new Mix(this.blends, rules);
    this.history = new DoseHistory(
      windowOf(
        [...drugs, ...regimen.past.flatMap(({ asTaken }) => asTaken ?? [])].reduce(
          (most, { force }) => Math.max(most, force),
          0,
        ),
        rules,
      ),
      rules,
    );
  }

  /** Starts a life with the doses from before the run. Their last mix may still be open. */
  begin(): void {
    this.history.clear();
    this.mix.date = 0;
    this.blends.forgetIfCrowded();
    for (const drug of this.regimen.drugs) this.blends.only(drug).log.lastDateInAny = 0;
    for (const taking of this.regimen.past) {
      this.takeFixed(taking);
      this.ofTheRun = 0;
    }
    if (this.mix.blend !== undefined) this.restartCures(this.mix.blend, this.mix.date);
  }

  /** Takes a blend of one substance. Returns true if that is the first substance of the run in its mix. */
  take(single: Blend, time: number): boolean {
    while (this.mix.blend !== undefined) {
      if (this.mix.join(single.strongest, time)) return ++this.ofTheRun === 1;
      this.close();
    }
    this.mix.open(single, time);
    this.ofTheRun = 1;
    return true;
  }

  takeFixed({ drug, asTaken = drug, time, opensDose }: Taking): void {
    if (opensDose) this.close();
    this.take(this.blends.withFigures(asTaken), time);
  }

  close(): void {
    const { blend, date } = this.mix;
    if (blend === undefined) return;
    this.mix.blend = undefined;
    const isOfTheRun = this.ofTheRun > 0;
    this.history.record(isOfTheRun ? this.listener.dosed(blend, date) : blend, date);
    this.restartCures(blend, date);
    this.listener.closed?.(blend, date, isOfTheRun);
  }

  cureDateOf(substance: Substance): number {
    const { index } = substance;
    const from = Math.max(this.blends.only(substance).log.lastDateInAny, this.curesFrom[index]);
    return cureDate(from, this.cureTimes[index]);
  }

  private restartCures(blend: Blend, date: number): void {
    if (blend.id >= this.regimen.drugs.length)
      for (const drug of blend.substances) this.blends.only(drug).log.lastDateInAny = date;
    else blend.log.lastDateInAny = date;
  }
}
