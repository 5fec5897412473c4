import { type DiceTerm, diceTerm, dieOf } from '../../dice/dice-term.ts';
import { figure } from '../../text/wording.ts';
import { IN_HAND, type Local, type Reference, type Rolled, type Term } from '../checking/program.ts';
import { isRandom } from '../checking/terms.ts';
import { snapped } from '../comparing.ts';
import type { Value } from '../operators.ts';
import { readFaces, SUM } from '../readings.ts';
import type { Luck } from './luck.ts';
import type { Machine } from './machine.ts';

/** Turns checked expressions into closures over a machine's memory. */
export class Values {
  constructor(
    readonly machine: Machine,
    readonly luck: Luck,
  ) {}

  of(term: Term): Value {
    const value = this.unmerged(term);
    return term.kind === 'operation' && isRandom(term) ? this.luck.merged(value) : value;
  }

  read({ variable, member }: Reference): Value {
    const { machine, luck } = this;
    const { memory } = machine;
    switch (variable.kind) {
      case 'constant':
        return () => variable.value;
      case 'stored': {
        const slot = variable.slot + Math.max(0, member);
        return member === IN_HAND ? () => memory[slot + machine.member] : () => memory[slot];
      }
      case 'local': {
        const { offset } = variable;
        const held = () => memory[machine.frame + offset];
        return variable.keepsFaces ? () => readFaces(luck.facesOf(held()), SUM, 0) : held;
      }
      case 'lent': {
        const { lent } = variable;
        return () => lent.get(member === IN_HAND ? machine.member : member, machine.now);
      }
    }
  }

  /** The dice that a roll stands for just now. */
  termOf({ term, at, explodes, keep, ...rolled }: Rolled): () => DiceTerm {
    if (term) return () => term;
    const { die } = rolled;
    const countNow = this.of(rolled.count);
    const sidesNow = 'kind' in die ? this.of(die) : () => 0;
    // Most runs ask for the same dice as the one before.
    let last: { count: number; sides: number; term: DiceTerm } | undefined;
    return () => {
      const [count, sides] = [countNow(), sidesNow()];
      if (last?.count === count && last.sides === sides) return last.term;
      const dieNow = () => ('kind' in die ? dieOf(snapped(count) === 0 ? 6 : snapped(sides)) : die);
      last = { count, sides, term: at.guard(() => diceTerm(snapped(count), dieNow(), explodes, keep)) };
      return last.term;
    };
  }

  private unmerged(term: Term): Value {
    const { machine, luck } = this;
    switch (term.kind) {
      case 'number': {
        const { value } = term;
        return () => value;
      }
      case 'read':
        return this.read(term);
      case 'in hand':
        return () => (machine.member === term.member ? 1 : 0);
      case 'operation':
        return this.ofOperation(term);
      case 'chance': {
        const [roller, odds] = [luck.rollerFor(term.draw), this.of(term.odds)];
        return () => (roller.comesUp(odds()) ? 1 : 0);
      }
      case 'dice':
        return 'kind' in term.from ? this.ofPool(term, term.from) : this.ofDice(term, term.from);
    }
  }

  private ofOperation({ operator, operands, at }: Term & { kind: 'operation' }): Value {
    const values = operands.map((operand) => this.of(operand));
    const [, second] = operands;
    const quick = second?.kind === 'number' ? operator.byConstant?.(values[0], second.value) : undefined;
    return quick ?? operator.make(values, at);
  }

  private ofDice(term: Term & { kind: 'dice' }, rolled: Rolled): Value {
    const { reading } = term;
    const roller = this.luck.rollerFor(rolled);
    const { term: fixed } = rolled;
    if (fixed && reading === SUM) return roller.sumOf(fixed);
    const [dice, argument] = [this.termOf(rolled), this.argumentOf(term)];
    return () => roller.read(dice(), reading, argument());
  }

  private ofPool(term: Term & { kind: 'dice' }, { offset }: Local): Value {
    const { machine, luck } = this;
    const argument = this.argumentOf(term);
    return () => readFaces(luck.facesOf(machine.memory[machine.frame + offset]), term.reading, argument());
  }

  private argumentOf({ reading, argument }: Term & { kind: 'dice' }): Value {
    const value = this.of(argument);
    if (!reading.isRanked) return value;
    return () => {
      const rank = snapped(value());
      return Number.isInteger(rank)
        ? rank
        : argument.at.fault(`There is no die number ${figure(rank)}: that is a fraction.`);
    };
  }
}
