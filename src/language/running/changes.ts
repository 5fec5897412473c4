import { FLOAT_ZERO } from '../../text/float.ts';
import { LIMITS } from '../../text/limits.ts';
import { figure } from '../../text/wording.ts';
import { IN_HAND, type Instruction, type Reference, type Rolled, type Stored, type Term } from '../checking/program.ts';
import { subjectOf } from '../checking/scope.ts';
import { CLOSE, LARGEST } from '../comparing.ts';
import type { Passage } from '../passage.ts';
import type { Step } from './machine.ts';
import { type Arithmetic, PlainStep, TrackStep } from './step-kinds.ts';
import type { Values } from './values.ts';

type Change = Instruction & { kind: 'change' };
type Setter = (value: number) => void;

export function checkedSize(value: number, at: Passage): number {
  return value < LARGEST && value > -LARGEST ? value : at.fault('This has grown past the limit of 10^100.');
}

/** What `let`, `set`, `add` and `subtract` do, before going on to `next`. */
export function changeOf(change: Change, next: Step | undefined, values: Values): Step {
  const { variable } = change.target;
  const { start } = change.at;
  if (variable.kind === 'local' && variable.keepsFaces)
    return new PlainStep(start, next, poolOf(change, variable.offset, values));
  if (variable.kind === 'stored' && values.machine.narrator === undefined)
    return new TrackStep(start, next, arithmeticOf(change, variable, values));
  return new PlainStep(start, next, anyChange(change, values));
}

function arithmeticOf({ target, by, value, at }: Change, track: Stored, values: Values): Arithmetic {
  const { machine } = values;
  const known = (bound: Term | undefined, open: number) =>
    !bound ? open : bound.kind === 'number' ? bound.value : Number.NaN;
  const sign = by || 1;
  return {
    memory: machine.memory,
    slot: track.slot + Math.max(0, target.member),
    inHand: target.member === IN_HAND ? machine : undefined,
    kept: Math.abs(by),
    sign,
    amount: value.kind === 'number' ? undefined : values.of(value),
    fixed: value.kind === 'number' ? sign * value.value : FLOAT_ZERO,
    min: known(track.min, -Infinity),
    max: known(track.max, Infinity),
    set: setterOf(target, at, values),
  };
}

function anyChange(change: Change, values: Values): () => void {
  const { target, by, at } = change;
  const { machine } = values;
  const { narrator } = machine;
  const [amount, read, set] = [values.of(change.value), values.read(target), setterOf(target, at, values)];
  if (narrator === undefined) return by === 0 ? () => set(amount()) : () => set(by * amount() + read());
  const isNew = /^let\b/i.test(at.text);
  return () => {
    const value = amount();
    const before = read();
    set(by === 0 ? value : before + by * value);
    if (!isNew) narrator.changed(titleOf(target, machine.member), before, read());
    else if (change.value.kind !== 'dice') narrator.named(target.variable.name, value);
  };
}

function poolOf({ value }: Change, offset: number, values: Values): () => void {
  const { machine, luck } = values;
  const { from: rolled } = value as { from: Rolled };
  const [roller, dice] = [luck.rollerFor(rolled), values.termOf(rolled)];
  return () => {
    const address = machine.frame + offset;
    machine.memory[address] = roller.pool(dice(), address);
  };
}

export function titleOf({ variable, member }: Reference, inHand: number): string {
  const subject = subjectOf(variable);
  return subject ? `${variable.name} (${subject.members[member === IN_HAND ? inHand : member]})` : variable.name;
}

export function setterOf({ variable, member }: Reference, at: Passage, values: Values): Setter {
  const { machine } = values;
  const { memory } = machine;
  if (variable.kind === 'lent') {
    const { lent } = variable;
    const { limit = LIMITS.magnitude } = lent;
    return (value) => {
      if (Math.abs(value) > limit) at.fault(`This takes ${variable.name} past its limit of ${figure(limit)}.`);
      lent.set?.(value, machine.now);
    };
  }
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
