import type { AddictionStatus } from './habits.ts';
import type { AddictionRules } from './rules.ts';

/** What the doses before this one amount to. */
export interface EarlierDoses {
  readonly alikeLevels: number;
  readonly otherDrugs: number;
}

/** Decimal levels can leave a trace of a point where the true total is 0. */
const ROUNDING = 1e-9;

/** The five terms of a dose. One instance is reckoned anew for each, which spares an allocation. */
export class Points {
  alike = 0;
  relapse = 0;
  otherDrugs = 0;
  otherAddictions = 0;
  fatigue = 0;
  private readonly countsEach: boolean;

  constructor(private readonly rules: AddictionRules) {
    this.countsEach = rules.others_count === 'each';
  }

  reckon({ level, isRelapse, others, fatigueLoss }: AddictionStatus, earlier: EarlierDoses, fatigue: number): this {
    const { rules } = this;
    this.alike = earlier.alikeLevels;
    this.relapse = isRelapse ? rules.relapse_factor * level : 0;
    this.otherDrugs = rules.other_drug_points * earlier.otherDrugs;
    this.otherAddictions = rules.other_addiction_points * (this.countsEach || others === 0 ? others : 1);
    this.fatigue = fatigue > fatigueLoss ? fatigue - fatigueLoss : 0;
    return this;
  }

  get total(): number {
    return this.alike + this.relapse + this.otherDrugs + this.otherAddictions - this.fatigue;
  }

  /** The chance of addiction, from 0 to 1. */
  get chance(): number {
    const percent = this.total * this.rules.percent_per_point;
    return percent < ROUNDING ? 0 : percent < 100 ? percent / 100 : 1;
  }

  /** Whether a draw from 0 to 1 is under the chance. This is quicker than working the chance out. */
  hit(luck: number): boolean {
    return luck * 100 + ROUNDING < this.total * this.rules.percent_per_point;
  }
}
