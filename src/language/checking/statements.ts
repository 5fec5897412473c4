import { didYouMean, fold } from '../../text/names.ts';
import { parseTime } from '../../text/times.ts';
import type { Passage } from '../passage.ts';
import type { Band, Block, Expression, Name, Statement } from '../reading/syntax.ts';
import { checkExpression, checkReference } from './expressions.ts';
import { nameObjection } from './names.ts';
import { type Arm, type BandArm, IN_HAND, type Instruction, type Term } from './program.ts';
import type { Scope } from './scope.ts';

const CHANGES = { set: 0, add: 1, subtract: -1 } as const;
const UNITS = ['seconds', 'minutes', 'hours', 'days', 'weeks', 'fortnights', 'months', 'years'];

/** Checks the statements of one rule. `arms` has those of the whole program, so that each gets a number of its own. */
export class StatementChecks {
  constructor(
    private readonly scope: Scope,
    private readonly arms: Arm[],
  ) {}

  block(statements: Block): Instruction[] {
    const afterStop = statements.findIndex(({ kind }) => kind === 'stop') + 1;
    if (afterStop > 0) statements[afterStop]?.at.warn('This is never reached: it comes after "stop".');
    return this.scope.inBlock(() => statements.flatMap((statement) => this.statement(statement) ?? []));
  }

  private statement(node: Statement): Instruction | undefined {
    const { scope } = this;
    const { at } = node;
    scope.script.cost++;
    switch (node.kind) {
      case 'let': {
        const value = this.value(node.value);
        const objection = nameObjection(node.name.name);
        if (objection) node.name.at.error(objection);
        const variable = scope.declare(node.name, node.value.kind === 'dice');
        return { kind: 'change', at, target: { variable, member: 0 }, by: 0, value };
      }
      case 'set':
      case 'add':
      case 'subtract': {
        const [value, target] = [this.value(node.value), checkReference(node.target, scope, true)];
        return target && { kind: 'change', at, target, by: CHANGES[node.kind], value };
      }
      case 'if':
        return {
          kind: 'if',
          at,
          arms: node.branches.map(({ at, test, body }) => this.arm(at, { test: this.optional(test) }, body)),
        };
      case 'roll':
        return { kind: 'roll', at, value: this.value(node.value), arms: this.bands(node.bands) };
      case 'do':
        return this.call(node);
      case 'action':
        return this.action(node);
      default:
        return node;
    }
  }

  private value(node: Expression): Term {
    return checkExpression(node, this.scope);
  }

  private optional(node: Expression | null): Term | undefined {
    return node ? this.value(node) : undefined;
  }

  private arm<Head>(at: Passage, head: Head, statements: Block): Arm & Head {
    const arm = { ...head, at, index: this.arms.length, body: [] as Instruction[] };
    this.arms.push(arm);
    this.scope.script.arms.push(arm);
    arm.body.push(...this.block(statements));
    return arm;
  }

  private bands(bands: Band[]): BandArm[] {
    return bands.map((band, index) => {
      const before = bands[index - 1];
      if (before && !before.low && !before.high)
        band.at.error('This band comes after "else", which takes all the rest.');
      refuseMiswritten(band);
      this.scope.withoutDice = 'The ends of a band cannot have dice. Roll them first, with "let".';
      const low = this.optional(band.low);
      const high = band.high === band.low ? low : this.optional(band.high);
      this.scope.withoutDice = undefined;
      return this.arm(band.at, { low, high }, band.body);
    });
  }

  private call({ at, rule: named, delay }: Statement & { kind: 'do' }): Instruction | undefined {
    const { rules = new Map() } = this.scope.vocabulary;
    const rule = rules.get(fold(named.name));
    const timing = delay && { amount: this.value(delay.amount), unit: secondsIn(delay.unit) };
    if (rule === undefined) {
      const known = [...rules.values()].map(({ name }) => name);
      return void named.at.error(`There is no rule "${named.name}".${didYouMean(named.name, known)}`);
    }
    this.scope.script.calls.push({ rule, at: named.at, isDelayed: timing !== null });
    return timing ? { kind: 'delay', at, rule, ...timing } : { kind: 'do', at, rule };
  }

  private action({ at, verb, object }: Statement & { kind: 'action' }): Instruction | undefined {
    const { scope } = this;
    const action = scope.vocabulary.actions?.get(fold(verb.name));
    if (action === undefined) return void verb.at.error(`No section of this scenario has anything to ${verb.name}.`);
    const member = scope.member(action.subject, at, object);
    const deeds = member === IN_HAND ? action.subject.members.map((_, each) => action.prepare(each)) : [];
    if (member !== IN_HAND && member < action.subject.members.length) deeds[member] = action.prepare(member);
    scope.script.acts = true;
    return { kind: 'act', at, action, deeds, member, draw: scope.draw(at) };
  }
}

function secondsIn({ name, at }: Name): number {
  if (UNITS.includes(fold(name).replace(/s?$/, 's'))) return parseTime(`1 ${name}`);
  at.error(`"${name}" is not a unit of time, spelt out.${didYouMean(name, UNITS)}`);
  return 1;
}

/** Rulebooks print "2-5", which as arithmetic would be the one value −3. */
function refuseMiswritten({ at, low, high }: Band): void {
  const [, from, joint, to] = /^([\d.]+?)\s*([-–−]|\.\.)\s*([\d.]+)$/.exec(at.text) ?? [];
  if (joint === undefined) return;
  if (low === high) at.error(`For the values from ${from} to ${to}, write ${from}..${to}.`);
  else if (Number(from) > Number(to)) at.error('This band runs backwards. Put the lower end first.');
}
