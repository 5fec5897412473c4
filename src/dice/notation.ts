import { LIMITS, overLimit } from '../text/limits.ts';
import { looksLikeNumber, parseNumber, plainSigns, range } from '../text/numbers.ts';
import { InputError } from '../text/problems.ts';
import { splitRange } from '../text/ranges.ts';
import { diceTerm, dieWritten } from './dice-term.ts';
import { Effort, TooMuchWork } from './effort.ts';
import { oddsOfSum } from './odds.ts';
import { Possibilities } from './possibilities.ts';
import { Spread } from './spread.ts';

const TERM = /([+-]?)(?:(\d*)d([%f]|\d*)(!?)(?:k([hl])(\d*))?|(\d+))(?=[+-]|$)/gy;
/** Dice whose totals cannot be counted as whole numbers of ways. */
const UNEVEN = /[%f!k]/;
const MOST_STEPS = 3_000_000;

/** A d66 is two six-sided dice, read as tens and units. These are what each of its dice counts for. */
const DIGIT_DICE: Record<number, number[] | undefined> = { 66: [1, 10], 666: [1, 10, 100] };

/** Reads `5`, `3..12`, `2d6+1`, `d66`, `4d6kh3`, or GURPS's `2d-1`, whose dice have six sides. */
export function parseSpread(typed: string): Spread {
  const text = plainSigns(typed).toLowerCase();
  if (looksLikeNumber(text)) return new Spread([[wholeNumber(text), 1]], text);
  const ends = splitRange(text);
  if (ends) return evenSpread(wholeNumber(ends[0]), wholeNumber(ends[1]));
  const expression = text.replace(/\s*([+-])\s*/g, '$1');
  const terms = [...expression.matchAll(TERM)];
  if (!/\dd|d[\d%f]/.test(expression) || terms.map(([whole]) => whole).join('') !== expression) {
    throw new InputError(`"${typed}" is not a number, a range such as 3..12, or dice such as 2d6+1.`);
  }
  return (UNEVEN.test(expression) ? unevenSpread : diceSpread)(terms, expression);
}

export function wholeNumber(text: string): number {
  const value = parseNumber(text);
  if (!Number.isInteger(value)) throw new InputError(`${text} is not a whole number.`);
  return value;
}

function evenSpread(low: number, high: number): Spread {
  if (low > high) throw new InputError(`The range ${low}..${high} runs backwards. Put the lower end first.`);
  const count = high - low + 1;
  if (count > LIMITS.spreadValues) throw new InputError(overLimit('Values in a range', count, LIMITS.spreadValues));
  return new Spread(
    range(low, high).map((value) => [value, 1]),
    `${low}..${high}`,
  );
}

function diceSpread(terms: RegExpExecArray[], text: string): Spread {
  let lowest = 0;
  let dice = 0;
  let ways = [1];
  for (const [, sign, typedCount, typedSides, , , , constant] of terms) {
    if (constant !== undefined) {
      lowest += parseNumber(sign + constant);
      continue;
    }
    const count = Number(typedCount || 1);
    const sides = Number(typedSides || 6);
    dice += count;
    if (dice > LIMITS.dice) throw new InputError(overLimit('Dice in one expression', dice, LIMITS.dice));
    if (sides > LIMITS.sides) throw new InputError(overLimit('Sides of a die', sides, LIMITS.sides));
    if (sides === 0) throw new InputError('A die needs at least one side.');
    const faces = DIGIT_DICE[sides] ? 6 : sides;
    for (const step of DIGIT_DICE[sides] ?? [1]) {
      lowest += step * (sign === '-' ? -count * faces : count);
      for (let die = 0; die < count; die++) ways = withAnotherDie(ways, faces, step);
    }
  }
  return new Spread(
    ways.map((weight, offset) => [lowest + offset, weight]),
    text,
  );
}

function unevenSpread(terms: RegExpExecArray[], text: string): Spread {
  const effort = new Effort(MOST_STEPS);
  let totals = Possibilities.certain(0);
  try {
    for (const term of terms) {
      const [odds, sign] = [oddsOfTerm(term, effort), term[1] === '-' ? -1 : 1];
      effort.spend(totals.size * odds.size);
      totals = totals.advance((total, chance, next) => {
        for (const [value, share] of odds) next.add(total + sign * value, chance * share);
      });
    }
  } catch (error) {
    if (!(error instanceof TooMuchWork)) throw error;
    throw new InputError(`"${text}" can fall in too many ways to count. Use fewer dice.`);
  }
  return new Spread(totals, text);
}

function oddsOfTerm([, , count, sides, explodes, end, kept, constant]: RegExpExecArray, effort: Effort) {
  if (constant !== undefined) return Possibilities.certain(parseNumber(constant));
  const keep = end ? { count: Number(kept || 1), isHighest: end === 'h' } : undefined;
  if (keep?.count === 0) throw new InputError('This keeps none of its dice.');
  return oddsOfSum(
    diceTerm(Number(count || 1), dieWritten(sides || '6'), explodes !== '', keep),
    (face) => face,
    effort,
  );
}

/**
 * The ways to reach each total, with one more die whose faces are `step` apart.
 * The upper half mirrors the lower, which spares it the rounding of a long sum.
 */
function withAnotherDie(ways: number[], sides: number, step: number): number[] {
  const next = new Array<number>(ways.length + (sides - 1) * step).fill(0);
  for (let total = 0; total < next.length / 2; total++) {
    const change = (ways[total] ?? 0) - (ways[total - sides * step] ?? 0);
    next[total] = next[next.length - 1 - total] = (next[total - step] ?? 0) + change;
  }
  return next;
}

export const THREE_D6 = parseSpread('3d6');
