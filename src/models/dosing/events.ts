import type { LentValue, Subject } from '../../language/loans.ts';
import type { Blend } from '../../rules/addiction/blend.ts';
import type { Points, Roll } from '../../rules/addiction/points.ts';
import type { Substance } from '../../rules/addiction/rules.ts';
import { FLOAT_ZERO } from '../../text/float.ts';
import { clamp } from '../../text/numbers.ts';
import { DAY, WEEK } from '../../text/times.ts';
import type { GameEvent, Links } from '../../world/links.ts';

/** The gap, in days, before a first dose. */
const NO_EARLIER_DOSE = 1e6;

/** A roll whose chance a listener has set. */
export class AmendedRoll implements Roll {
  points = undefined as unknown as Points;
  chance = FLOAT_ZERO;
  chanceByBook = FLOAT_ZERO;

  get sizes(): Float64Array {
    return this.points.sizes;
  }

  hit(luck: number): boolean {
    return luck < this.chance;
  }
}

/** The events of dosing, and the values that a listener sees in them. */
export class DosingEvents {
  readonly dose: GameEvent;
  readonly addiction: GameEvent;
  readonly cure: GameEvent;
  /** Whether a listener can change these. */
  readonly sets = { chance: false, level: false };
  /** What the last dose counts for in later ones. */
  level = FLOAT_ZERO;
  private readonly amended = new AmendedRoll();
  private isAmended = false;
  private blend = undefined as unknown as Blend;
  private points = undefined as unknown as Points;
  private date = 0;
  /** By substance, the date of the last dose that belonged to it. */
  private readonly lastDates: Float64Array;

  constructor(links: Links, subject: Subject) {
    const shown = (about: string, get: () => number): LentValue => ({ about, gives: 'number', get });
    const settable = (name: keyof DosingEvents['sets'], set: (value: number) => void) => ({
      set,
      onUse: (isChanged: boolean) => {
        this.sets[name] ||= isChanged;
      },
    });
    const values = {
      force: shown(
        'the weeks that the dose lingers',
        () => Math.max(...this.blend.taken.map(({ force }) => force)) / WEEK,
      ),
      points: shown("the book's total for the dose", () => this.points.total),
      gap_days: shown('the days since the last alike dose', () => this.gapInDays),
      chance: {
        ...shown('the chance of addiction', () => this.roll.chance),
        ...settable('chance', (chance) => this.amend(clamp(chance, 0, 1))),
      },
      level: {
        ...shown('what the dose counts for in later ones', () => this.level),
        ...settable('level', (level) => {
          this.level = Math.max(0, level);
        }),
      },
    };
    this.dose = links.raise('dose', 'before the roll for each dose', values, subject);
    this.addiction = links.raise('addiction', 'when an addiction forms', {}, subject);
    this.cure = links.raise('cure', 'when an addiction ends', {}, subject);
    this.lastDates = new Float64Array(subject.members.length);
  }

  get isHeard(): boolean {
    return [this.dose, this.addiction, this.cure].some(({ listener }) => listener);
  }

  begin(): void {
    const { lastDates } = this;
    for (let at = 0; at < lastDates.length; at++) lastDates[at] = -Infinity;
  }

  /** The roll as the listener leaves it. `level` is then as they leave that. */
  beforeRoll(dose: Blend, date: number, points: Points, inHand: Substance): Points | AmendedRoll {
    this.blend = dose;
    this.points = points;
    this.date = date;
    this.level = dose.level;
    this.isAmended = false;
    // A mix can be dated before the run, if a dose of the run has joined it.
    this.dose.listener?.(Math.max(0, date), inHand.index);
    return this.roll;
  }

  /** Every dose must be noted, those from before the run too. */
  note({ substances }: Blend, date: number): void {
    for (let at = 0; at < substances.length; at++) this.lastDates[substances[at].index] = date;
  }

  private get roll(): Points | AmendedRoll {
    return this.isAmended ? this.amended : this.points;
  }

  private amend(chance: number): void {
    const { amended, points } = this;
    amended.points = points;
    amended.chanceByBook = points.chance;
    amended.chance = chance;
    this.isAmended = chance !== amended.chanceByBook;
  }

  private get gapInDays(): number {
    const { substances } = this.blend;
    let last = -Infinity;
    for (let at = 0; at < substances.length; at++) last = Math.max(last, this.lastDates[substances[at].index]);
    return last === -Infinity ? NO_EARLIER_DOSE : (this.date - last) / DAY;
  }
}
