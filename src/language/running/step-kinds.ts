import { CLOSE, holds, LARGEST } from '../comparing.ts';
import type { Value } from '../operators.ts';
import type { Passage } from '../passage.ts';
import type { Routine, Step } from './machine.ts';
import type { RuleNarrator } from './narrator.ts';

// V8 puts a call inline if it meets at most four classes there, and that halves the time of a rule. Add no fifth.

/** A branch or a band, ready to be taken. `index` is where `reached` counts it. */
interface Way {
  readonly index: number;
  readonly first: Step | undefined;
}

export interface Branch extends Way {
  /** Both are undefined for `else`. */
  readonly test: Value | undefined;
  readonly written: Passage | undefined;
}

/** An end that is known ahead is `least` or `most`, which spares a call. Any other is `low` or `high`. */
export interface Band extends Way {
  readonly at: Passage;
  readonly least: number;
  readonly most: number;
  readonly low: Value | undefined;
  readonly high: Value | undefined;
}

/** What a step that chooses tells of its choice. */
export interface Witnesses {
  readonly reached: Float64Array;
  readonly narrator: RuleNarrator | undefined;
}

/** Any statement that does its work and goes on. */
export class PlainStep implements Step {
  constructor(
    readonly position: number,
    readonly next: Step | undefined,
    private readonly work: () => void,
    readonly calls?: Routine,
  ) {}

  run(): Step | undefined {
    this.work();
    return this.next;
  }
}

/** A track that becomes `kept` × its value + `sign` × `amount`, or + `fixed` if that is known ahead. */
export interface Arithmetic {
  readonly memory: Float64Array;
  readonly slot: number;
  /** Whether the slot is moved on by the member in hand. */
  readonly inHand: { readonly member: number } | undefined;
  readonly kept: number;
  readonly sign: number;
  readonly amount: Value | undefined;
  readonly fixed: number;
  /** NaN, where a bound is not known ahead. */
  readonly min: number;
  readonly max: number;
  /** The long way, for a value that may be out of bounds. */
  readonly set: (value: number) => void;
}

/** The commonest statement, with nobody listening. */
export class TrackStep implements Step {
  constructor(
    readonly position: number,
    readonly next: Step | undefined,
    private readonly arithmetic: Arithmetic,
  ) {}

  run(): Step | undefined {
    const { memory, inHand, kept, sign, amount, fixed, min, max } = this.arithmetic;
    const change = amount === undefined ? fixed : sign * amount();
    const slot = this.arithmetic.slot + (inHand === undefined ? 0 : inHand.member);
    const value = kept * memory[slot] + change;
    const bounded = Math.max(min, Math.min(max, value));
    if (Math.abs(bounded) < LARGEST) memory[slot] = bounded;
    else this.arithmetic.set(value);
    return this.next;
  }
}

export class IfStep implements Step {
  constructor(
    readonly position: number,
    readonly next: Step | undefined,
    private readonly branches: readonly Branch[],
    private readonly witnesses: Witnesses,
  ) {}

  run(): Step | undefined {
    const { branches } = this;
    const { narrator, reached } = this.witnesses;
    for (let at = 0; at < branches.length; at++) {
      const { test, written, index, first } = branches[at];
      const isTaken = test === undefined || holds(test());
      narrator?.tested(written, isTaken);
      if (!isTaken) continue;
      reached[index]++;
      return first;
    }
    return this.next;
  }
}

export class RollStep implements Step {
  constructor(
    readonly position: number,
    readonly next: Step | undefined,
    private readonly roll: Value,
    private readonly bands: readonly Band[],
    private readonly witnesses: Witnesses,
  ) {}

  run(): Step | undefined {
    const { bands } = this;
    const { narrator, reached } = this.witnesses;
    const value = this.roll();
    for (let at = 0; at < bands.length; at++) {
      const band = bands[at];
      if (value > band.most || value < band.least) continue;
      if (band.low !== undefined && value < band.low() - CLOSE) continue;
      if (band.high !== undefined && value > band.high() + CLOSE) continue;
      narrator?.banded(value, band.at);
      reached[band.index]++;
      return band.first;
    }
    narrator?.banded(value, undefined);
    return this.next;
  }
}
