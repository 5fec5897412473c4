import type { Passage } from '../passage.ts';
import type { Instruction, Rolled, Term } from './program.ts';

/** Stands in for what could not be read, so that the checks can go on. It sets off no further complaint. */
export const UNREAD = 1;

export const constant = (value: number, at: Passage): Term => ({ kind: 'number', at, value });

const partsOfRoll = ({ count, die }: Rolled): Term[] => ('kind' in die ? [count, die] : [count]);

export function partsOf(term: Term): Term[] {
  if (term.kind === 'operation') return term.operands;
  if (term.kind === 'chance') return [term.odds];
  if (term.kind !== 'dice') return [];
  return 'kind' in term.from ? [term.argument] : [...partsOfRoll(term.from), term.argument];
}

/** Whether two workings of it can differ for one character at one moment. */
export function isRandom(term: Term): boolean {
  return term.kind === 'chance' || (term.kind === 'dice' && !('kind' in term.from)) || partsOf(term).some(isRandom);
}

/** Every instruction of a block, however deep. */
export function allOf(block: Instruction[]): Instruction[] {
  return block.flatMap((one) => ('arms' in one ? [one, ...one.arms.flatMap(({ body }) => allOf(body))] : [one]));
}
