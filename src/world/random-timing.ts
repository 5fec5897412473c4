import type { Dice, Stream } from '../dice/dice.ts';
import type { Event } from './event.ts';
import { hasRandomTimes, type Timing } from './timing.ts';

/** What dice do to the events of one entry: a random start and gaps, a chance of each, and jitter. */
export class RandomTiming {
  private readonly startDice: Stream;
  private readonly gapDice: Stream;
  private readonly chanceDice: Stream;
  private readonly jitterDice: Stream;

  constructor(
    private readonly first: Event,
    private readonly timing: Timing,
    private readonly end: number,
    purpose: string,
    dice: Dice,
  ) {
    this.startDice = dice.stream(`${purpose}.at`);
    this.gapDice = dice.stream(`${purpose}.every`);
    this.chanceDice = dice.stream(`${purpose}.chance`);
    this.jitterDice = dice.stream(`${purpose}.jitter`);
  }

  apply(): void {
    const { timing } = this;
    if (hasRandomTimes(timing)) this.space(timing);
    if (timing.chance < 1) this.thin(timing.chance);
    if (timing.jitter > 0) this.shake(timing.jitter);
  }

  /** Events past the end stay where they were, which spares the sorting of them. */
  private space({ at, every }: Timing): void {
    const { end, gapDice } = this;
    let due = at.roll(this.startDice, 0);
    for (let event: Event | undefined = this.first; event !== undefined; event = event.repeat) {
      event.due = due;
      event.isCalledOff = due >= end;
      if (due >= end) continue;
      event.time = due;
      if (every !== undefined) due += every.roll(gapDice, event.occurrence);
    }
  }

  private thin(chance: number): void {
    const { end, chanceDice } = this;
    for (let event: Event | undefined = this.first; event !== undefined; event = event.repeat)
      event.isCalledOff = event.due >= end || chanceDice.fraction(event.occurrence, 0) >= chance;
  }

  private shake(most: number): void {
    for (let event: Event | undefined = this.first; event !== undefined; event = event.repeat)
      event.time = Math.max(0, event.due - most + upTo(2 * most, this.jitterDice, event.occurrence));
  }
}

const upTo = (most: number, dice: Stream, occurrence: number): number =>
  Math.floor(dice.fraction(occurrence, 0) * (most + 1));
