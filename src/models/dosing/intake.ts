import type { Blend } from '../../rules/addiction/blend.ts';
import { cureDate } from '../../rules/addiction/habits.ts';
import { DoseHistory } from '../../rules/addiction/history.ts';
import { Mix } from '../../rules/addiction/mix.ts';
import { type Substance, windowOf } from '../../rules/addiction/rules.ts';
import type { Regimen } from './regimen.ts';

export interface DoseListener {
  /** A dose of the run has closed. The history and the cure dates do not include it yet. */
  dosed(dose: Blend, date: number): void;
}

/** Turns substances taken into doses, and remembers them. It rolls nothing, so sampling and solving share it. */
export class Intake {
  readonly mix: Mix;
  readonly history: DoseHistory;
  private readonly lastDose: Float64Array;
  /** How many substances of the open mix were taken in the run, and not before it. */
  private ofTheRun = 0;

  constructor(
    private readonly regimen: Regimen,
    private readonly listener: DoseListener,
  ) {
    const { drugs, blends, rules } = regimen;
    this.mix = new Mix(blends, rules);
    this.history = new DoseHistory(
      windowOf(
        drugs.reduce((most, { force }) => Math.max(most, force), 0),
        rules,
      ),
      rules,
    );
    this.lastDose = new Float64Array(drugs.length);
  }

  /** Starts a life with the doses from before the run. Their last mix may still be open. */
  begin(): void {
    this.history.clear();
    this.regimen.blends.forgetIfCrowded();
    this.lastDose.fill(0);
    for (const { drug, time } of this.regimen.past) {
      this.take(drug, time);
      this.ofTheRun = 0;
    }
    if (this.mix.blend !== undefined) this.restartCures(this.mix.blend);
  }

  /** Returns true if this is the first substance of the run in its mix. */
  take(substance: Substance, time: number): boolean {
    if (!this.mix.join(substance, time)) {
      this.close();
      this.mix.open(substance, time);
    }
    return ++this.ofTheRun === 1;
  }

  close(): void {
    const { blend, date } = this.mix;
    if (blend === undefined) return;
    this.mix.blend = undefined;
    if (this.ofTheRun > 0) this.listener.dosed(blend, date);
    this.ofTheRun = 0;
    this.history.record(blend, date);
    this.restartCures(blend);
  }

  cureDateOf(substance: Substance): number {
    return cureDate(substance, this.lastDose[substance.index]);
  }

  private restartCures(blend: Blend): void {
    if (blend.isMixed) for (const { index } of blend.substances) this.lastDose[index] = this.mix.date;
    else this.lastDose[blend.strongest.index] = this.mix.date;
  }
}
