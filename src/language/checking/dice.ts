import { diceTerm, dieOf, dieWritten } from '../../dice/dice-term.ts';
import { LIMITS } from '../../text/limits.ts';
import { fold } from '../../text/names.ts';
import { COMPARISONS, mirrored } from '../comparing.ts';
import type { Call, Dice, Expression } from '../reading/syntax.ts';
import { counting, RANKED, SUM } from '../readings.ts';
import type { Local, Rolled, Term } from './program.ts';
import type { Scope } from './scope.ts';
import { constant, UNREAD } from './terms.ts';

type Check = (inner: Expression) => Term;

/** The functions that look at each die, and not at the sum. */
export const FACE_FUNCTIONS = ['count', ...Object.keys(RANKED)];

export function checkDice(node: Dice, scope: Scope, check: Check): Term {
  const { at } = node;
  return { kind: 'dice', at, from: rolled(node, scope, check), reading: SUM, argument: constant(0, at) };
}

function rolled({ at, explodes, ...node }: Dice, scope: Scope, check: Check): Rolled {
  const draw = scope.draw(at);
  const { sides } = node;
  const keep = node.keep ?? undefined;
  const count = typeof node.count === 'string' ? constant(Number(node.count), at) : check(node.count);
  const die = typeof sides === 'string' ? (at.attempt(() => dieWritten(sides)) ?? dieOf(6)) : check(sides);
  const isAsWritten = typeof node.count === 'string' && count.kind === 'number' && !('kind' in die);
  const term = isAsWritten ? at.attempt(() => diceTerm(count.value, die, explodes, keep)) : undefined;
  if (keep?.count === 0) at.error('This keeps none of its dice.');
  else if (term && keep && keep.count > term.count) at.warn('This keeps more dice than it rolls.');
  scope.script.cost += count.kind === 'number' ? Math.max(0, Math.min(count.value, LIMITS.dice)) : LIMITS.dice;
  return { ...draw, term, count, die, explodes, keep };
}

/** `count(pool >= 5)`, `highest(pool)` or `lowest(3d6, 2)`. */
export function checkFaces({ name, operands, at }: Call, scope: Scope, check: Check): Term {
  const hasFaces = (node: Expression | undefined) => {
    const variable = node?.kind === 'name' ? scope.peek(node.name) : undefined;
    return node?.kind === 'dice' || (variable?.kind === 'local' && variable.isPool);
  };
  const facesOf = (node: Expression): Rolled | Local => {
    if (node.kind === 'dice') return rolled(node, scope, check);
    const pool = scope.use(node as Expression & { kind: 'name' }, false) as Local;
    pool.keepsFaces = true;
    scope.script.cost += LIMITS.dice;
    return pool;
  };
  const [first, second] = operands;
  const reading = RANKED[fold(name.name)];
  if (reading && operands.length <= 2 && hasFaces(first))
    return { kind: 'dice', at, from: facesOf(first), reading, argument: second ? check(second) : constant(1, at) };
  if (!reading && operands.length === 1 && first.kind === 'operation' && Object.hasOwn(COMPARISONS, first.sign)) {
    const [left, right] = first.operands;
    const [faces, than, sign] = hasFaces(left) ? [left, right, first.sign] : [right, left, mirrored(first.sign)];
    if (hasFaces(faces))
      return { kind: 'dice', at, from: facesOf(faces), reading: counting(sign), argument: check(than) };
  }
  // An unknown name among them is the likelier cause, so that is reported too.
  operands.forEach(check);
  const usage = reading
    ? `${reading.name}(3d6) or ${reading.name}(pool, 2); for numbers there are max and min`
    : 'count(5d6 >= 5)';
  at.error(`"${name.name}" needs dice, or a "let" of nothing but dice, as in ${usage}.`);
  return constant(UNREAD, at);
}
