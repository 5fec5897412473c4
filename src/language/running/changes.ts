import { figure } from '../../text/wording.ts';
import { IN_HAND, type Instruction, type Reference, type Rolled, type Stored } from '../checking/program.ts';
import { subjectOf } from '../checking/scope.ts';
import { CLOSE } from '../comparing.ts';
import type { Passage } from '../passage.ts';
import type { Step } from './machine.ts';
import type { Values } from './values.ts';

type Change = Instruction & { kind: 'change' };
type Setter = (value: number) => void;

/** The squares of such values can still be summed over any number of characters. */
const LARGEST = 1e100;

export function checkedSize(value: number, at: Passage): number {
  return value < LARGEST && value > -LARGEST ? value : at.fault('This has grown past the limit of 10^100.');
}

/** What `let`, `set`, `add` and `subtract` do, before going on to `next`. */
export function changeOf(change: Change, next: Step | undefined, values: Values): Step['run'] {
  const { target, by, at } = change;
  const { variable } = target;
  const { machine } = values;
  if (variable.kind === 'local' && variable.keepsFaces) return poolOf(change, variable.offset, next, values);
  const [amount, read, set] = [values.of(change.value), values.read(target), setterOf(target, at, values)];
  const { narrator } = machine;
  if (narrator === undefined && variable.kind === 'stored' && target.member !== IN_HAND) {
    const [min, max] = [variable.min, variable.max].map((bound, at) =>
      !bound ? (2 * at - 1) * LARGEST : bound.kind === 'number' ? bound.value : Number.NaN,
    );
    const [{ memory }, slot] = [machine, variable.slot + target.member];
    // Most changes stay inside bounds that are known ahead, and need no more than this.
    return () => {
      const value = by === 0 ? amount() : by * amount() + memory[slot];
      if (value >= min && value <= max) memory[slot] = value;
      else set(value);
      return next;
    };
  }
  const isNew = /^let\b/i.test(at.text);
  return () => {
    const value = amount();
    const before = read();
    set(by === 0 ? value : before + by * value);
    if (!isNew) narrator?.changed(titleOf(target, machine.member), before, read());
    else if (change.value.kind !== 'dice') narrator?.named(variable.name, value);
    return next;
  };
}

function poolOf({ value }: Change, offset: number, next: Step | undefined, values: Values): Step['run'] {
  const { machine, luck } = values;
  const { from: rolled } = value as { from: Rolled };
  const [roller, dice] = [luck.rollerFor(rolled), values.termOf(rolled)];
  return () => {
    const address = machine.frame + offset;
    machine.memory[address] = roller.pool(dice(), address);
    return next;
  };
}

export function titleOf({ variable, member }: Reference, inHand: number): string {
  const subject = subjectOf(variable);
  return subject ? `${variable.name} (${subject.members[member === IN_HAND ? inHand : member]})` : variable.name;
}

export function setterOf({ variable, member }: Reference, at: Passage, values: Values): Setter {
  const { machine } = values;
  const { memory } = machine;
  if (variable.kind === 'lent') return (value) => at.guard(() => variable.lent.set?.(value, machine.now));
  if (variable.kind === 'local') {
    return (value) => {
      memory[machine.frame + variable.offset] = value;
    };
  }
  const track = variable as Stored;
  const bounded = boundsOf(track, values);
  return (value) => {
    memory[track.slot + (member === IN_HAND ? machine.member : member)] = checkedSize(bounded(value), at);
  };
}

function boundsOf({ name, min, max }: Stored, values: Values): (value: number) => number {
  const [least, most] = [min ? values.of(min) : () => -Infinity, max ? values.of(max) : () => Infinity];
  return (value) => {
    const [low, high] = [least(), most()];
    if (low > high + CLOSE) min?.at.fault(`The min of ${name}, ${figure(low)}, is above its max, ${figure(high)}.`);
    return Math.max(low, Math.min(high, value));
  };
}
