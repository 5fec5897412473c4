import type { TimeSpread } from '../../dice/time-spread.ts';
import { byName, lookUp } from '../../input/containers.ts';
import { Habits } from '../../rules/addiction/habits.ts';
import type { AddictionRules, Substance } from '../../rules/addiction/rules.ts';
import { fixedTimes } from '../../world/timing.ts';
import type { DosingSettings } from './schema.ts';

/** A substance, with what it does beyond the rules of addiction. */
export interface Drug extends Substance {
  /** Undefined where the addiction never ends. */
  readonly cureAfter: TimeSpread | undefined;
  readonly craving: TimeSpread | undefined;
  readonly energyLoss: number;
  readonly skillLoss: number;
}

export interface Taking {
  readonly drug: Drug;
  /** The substance with the level or force that this one dose had, if it had its own. */
  readonly asTaken?: Substance;
  readonly time: number;
  /** It does not join the mix before it, however soon it comes. */
  readonly opensDose?: boolean;
}

/** The dosing section with its names resolved: what is the same for every character. */
export class Regimen {
  readonly rules: AddictionRules;
  readonly drugs: readonly Drug[];
  /** Doses before the run, oldest first, at negative times. */
  readonly past: readonly Taking[];
  readonly startingHabits: Habits;
  private readonly byName: Map<string, Drug>;

  constructor(readonly settings: DosingSettings) {
    this.rules = settings.rules;
    this.byName = byName(settings.substances, (name, own, index) => ({
      index,
      name,
      level: own.level,
      force: own.force,
      cureAfter: own.cure_after,
      fatigueLoss: own.fatigue_loss,
      craving: own.craving,
      energyLoss: own.energy_loss,
      skillLoss: own.skill_loss,
    }));
    this.drugs = [...this.byName.values()];
    this.past = this.takingsOf(settings.history);
    this.startingHabits = Habits.starting(
      this.drugs,
      settings.addicted_to.map(this.drug),
      settings.addicted_before.map(this.drug),
    );
  }

  readonly drug = (name: string): Drug => lookUp(this.byName, name);

  /** The doses of a schedule that no dice move. */
  fixedDoses(end: number): Taking[] {
    return this.inOrder(
      this.settings.schedule.flatMap((entry) => fixedTimes(entry, end).map((time) => ({ take: entry.take, time }))),
    );
  }

  private takingsOf(history: DosingSettings['history']): Taking[] {
    const entries = history.toSorted((a, b) => b.ago - a.ago);
    return entries.flatMap(({ take, ago, level, force, separate }, at) =>
      take.map(this.drug).map((drug, position) => ({
        drug,
        asTaken:
          (level ?? force) === undefined
            ? undefined
            : { ...drug, level: level ?? drug.level, force: force ?? drug.force },
        time: 0 - ago,
        opensDose: position === 0 && (separate || entries[at - 1]?.separate),
      })),
    );
  }

  /** Doses at one instant stay in the order written. */
  private inOrder(doses: { take: string[]; time: number }[]): Taking[] {
    return doses
      .sort((a, b) => a.time - b.time)
      .flatMap(({ take, time }) => take.map((name) => ({ drug: this.drug(name), time })));
  }
}
