import { FUNCTIONS, SIGNS } from '../operators.ts';
import type { BandArm, Instruction, Term, Variable } from './program.ts';
import { allOf } from './terms.ts';

/**
 * Warns of each roll that can come to a fraction, and has a gap between two bands that only a fraction could fall in.
 * `fractional` has the variables that can start as one; whatever the instructions put one in is added to it.
 */
export function warnOfFractions(blocks: Instruction[], fractional: Set<Variable>): void {
  const all = allOf(blocks);
  const changes = all.filter((one) => one.kind === 'change');
  for (let known = -1; known < fractional.size; ) {
    known = fractional.size;
    for (const { target, value } of changes) if (!isWhole(value, fractional)) fractional.add(target.variable);
  }
  for (const roll of all.filter((one) => one.kind === 'roll')) {
    const gap = isWhole(roll.value, fractional) ? undefined : gapIn(roll.arms);
    if (gap === undefined) continue;
    roll.value.at.warn(
      `This can be a fraction, and one between ${gap[0].at.text} and ${gap[1].at.text} falls in neither band. Use floor, ceil or round, or let the bands share an end.`,
    );
  }
}

export function isWhole(term: Term, fractional: ReadonlySet<Variable>): boolean {
  if (term.kind === 'number') return Number.isInteger(term.value);
  if (term.kind === 'read') {
    const { variable } = term;
    return !fractional.has(variable) && (variable.kind !== 'lent' || variable.lent.gives !== 'number');
  }
  if (term.kind !== 'operation') return true;
  const { operator, operands } = term;
  const [, second] = operands;
  const isWholePower = operator === SIGNS['^'] && !(second.kind === 'number' && second.value < 0);
  // The first operand of these only chooses among the others.
  const results = operator === FUNCTIONS.if || operator === FUNCTIONS.pick ? operands.slice(1) : operands;
  if (operator.gives === 'alike' || isWholePower) return results.every((one) => isWhole(one, fractional));
  return operator.gives !== 'number';
}

/** The top of one band and the bottom of another, which are neighbours as whole numbers. */
function gapIn(bands: BandArm[]): [top: Term, bottom: Term] | undefined {
  const known = (end: Term | undefined, open: number) => (!end ? open : end.kind === 'number' ? end.value : Number.NaN);
  const written = bands.filter(({ low, high }) => low || high);
  for (const { high: top } of written) {
    if (top === undefined) continue;
    const from = known(top, Infinity);
    const goesOn = ({ low, high }: BandArm) =>
      low !== high &&
      (low?.at.text === top.at.text || (known(low, -Infinity) <= from && !(known(high, Infinity) <= from)));
    // An end that is worked out in the run is unknown here, and may well be the neighbour.
    const next = written.find(({ low, high }) => {
      const distance = known(low, -Infinity) - from;
      return low && high !== top && !(distance <= 0 || distance > 1);
    });
    if (next?.low && !written.some(goesOn)) return [top, next.low];
  }
  return undefined;
}
