import type { DiceTerm } from '../../dice/dice-term.ts';
import type { Draw } from '../checking/program.ts';
import type { Value } from '../operators.ts';
import type { Reading } from '../readings.ts';

/** The dice of one place in the text. */
export interface Roller {
  read(term: DiceTerm, reading: Reading, argument: number): number;
  /** Reads the sum of dice that are always the same. */
  sumOf(term: DiceTerm): Value;
  /** Rolls a pool, and gives a number by which `facesOf` finds it. `address` is where that number will be kept. */
  pool(term: DiceTerm, address: number): number;
  comesUp(chance: number): boolean;
  /** From 0 up to but not including 1. */
  fraction(): number;
}

/** Where the evaluator gets its dice. It is all that differs between a sampled life and the exact calculation. */
export interface Luck {
  rollerFor(draw: Draw): Roller;
  /** The faces that a pool kept, highest first. */
  facesOf(pool: number): readonly number[];
  /** The same value. One who follows every roll can merge here all the rolls that come to the same. */
  merged(value: Value): Value;
}
