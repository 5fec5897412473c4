import { clamp } from '../text/numbers.ts';
import { figure } from '../text/wording.ts';
import { CLOSE, holds, snapped } from './comparing.ts';
import type { Passage } from './passage.ts';

/** An expression, ready to be worked out. */
export type Value = () => number;

export interface Operator {
  /** `alike`: whole where its operands are. */
  readonly gives: 'test' | 'whole' | 'alike' | 'number';
  /** Each operator has a closure of its own, since V8 cannot inline one that is handed the arithmetic. */
  make(operands: Value[], at: Passage): Value;
  /** The same and quicker, where the second operand is known ahead. */
  byConstant?(first: Value, second: number): Value | undefined;
}

export interface NamedFunction extends Operator {
  readonly takes: readonly [least: number, most: number];
  readonly usage: string;
}

const test = (make: Operator['make'], byConstant?: Operator['byConstant']): Operator => ({
  gives: 'test',
  make,
  byConstant,
});

/** No line is long enough to add up such values to more than a float holds, so sums need no check. */
const LARGEST_PRODUCT = 1e300;

function finite(value: number, at: Passage): number {
  if (Math.abs(value) < LARGEST_PRODUCT) return value;
  return at.fault(
    Number.isNaN(value) ? 'This comes to no number at all.' : 'This comes to a number too large to hold.',
  );
}

function quotient(top: number, bottom: number, at: Passage): number {
  return holds(bottom) ? finite(top / bottom, at) : at.fault('This divides by zero.');
}

const dividedBy = (top: Value, bottom: number) => (Math.abs(bottom) < 1 ? undefined : () => top() / bottom);

// biome-ignore format: a table reads best with one row to a line
export const SIGNS: Record<string, Operator> = {
  or: test(([a, b]) => () => (holds(a()) || holds(b()) ? 1 : 0)),
  and: test(([a, b]) => () => (holds(a()) && holds(b()) ? 1 : 0)),
  not: test(([a]) => () => (holds(a()) ? 0 : 1)),
  '=': test(([a, b]) => () => (holds(a() - b()) ? 0 : 1), (a, b) => () => (holds(a() - b) ? 0 : 1)),
  '!=': test(([a, b]) => () => (holds(a() - b()) ? 1 : 0), (a, b) => () => (holds(a() - b) ? 1 : 0)),
  '<': test(([a, b]) => () => (a() < b() - CLOSE ? 1 : 0), (a, b) => () => (a() < b - CLOSE ? 1 : 0)),
  '<=': test(([a, b]) => () => (a() <= b() + CLOSE ? 1 : 0), (a, b) => () => (a() <= b + CLOSE ? 1 : 0)),
  '>': test(([a, b]) => () => (a() > b() + CLOSE ? 1 : 0), (a, b) => () => (a() > b + CLOSE ? 1 : 0)),
  '>=': test(([a, b]) => () => (a() >= b() - CLOSE ? 1 : 0), (a, b) => () => (a() >= b - CLOSE ? 1 : 0)),
  '+': { gives: 'alike', make: ([a, b]) => () => a() + b(), byConstant: (a, b) => () => a() + b },
  '-': { gives: 'alike', make: ([a, b]) => () => a() - b(), byConstant: (a, b) => () => a() - b },
  '*': { gives: 'alike', make: ([a, b], at) => () => finite(a() * b(), at) },
  '/': { gives: 'number', make: ([a, b], at) => () => quotient(a(), b(), at), byConstant: dividedBy },
  '^': { gives: 'number', make: ([a, b], at) => () => power(a(), snapped(b()), at) },
  negate: { gives: 'alike', make: ([a]) => () => 0 - a() },
};

function power(base: number, exponent: number, at: Passage): number {
  return exponent < 0 && !holds(base) ? at.fault('This divides by zero.') : finite(base ** exponent, at);
}

const ofOne = (name: string, gives: Operator['gives'], make: (operand: Value) => Value): NamedFunction => ({
  gives,
  takes: [1, 1],
  usage: `${name}(x)`,
  make: ([operand]) => make(operand),
});

const ofMany = (name: string, forDice: string, join: (a: Value, b: Value) => Value): NamedFunction => ({
  gives: 'alike',
  takes: [2, Infinity],
  usage: `${name}(a, b, …), or ${forDice}(dice) for one die of several`,
  make: (operands) => operands.reduce(join),
});

function either([when, a, b]: Value[]): Value {
  return () => (holds(when()) ? a() : b());
}

function pick([row, ...rows]: Value[], at: Passage): Value {
  return () => {
    const chosen = clamp(snapped(row()), 1, rows.length);
    if (!Number.isInteger(chosen)) at.fault(`There is no row ${figure(chosen)}. Use floor, ceil or round.`);
    return rows[chosen - 1]();
  };
}

// biome-ignore format: as above
export const FUNCTIONS: Record<string, NamedFunction> = {
  min: ofMany('min', 'lowest', (a, b) => () => Math.min(a(), b())),
  max: ofMany('max', 'highest', (a, b) => () => Math.max(a(), b())),
  floor: ofOne('floor', 'whole', (a) => () => Math.floor(a() + CLOSE)),
  ceil: ofOne('ceil', 'whole', (a) => () => Math.ceil(a() - CLOSE) + 0),
  round: ofOne('round', 'whole', (a) => () => Math.floor(a() + 0.5 + CLOSE)),
  abs: ofOne('abs', 'alike', (a) => () => Math.abs(a())),
  if: { gives: 'alike', takes: [3, 3], usage: 'if(test, a, b)', make: either },
  pick: { gives: 'alike', takes: [2, Infinity], usage: 'pick(n, a, b, …)', make: pick },
};
