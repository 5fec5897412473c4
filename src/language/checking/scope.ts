import { didYouMean, fold } from '../../text/names.ts';
import type { OfferedAction, Subject } from '../loans.ts';
import type { Passage } from '../passage.ts';
import type { Name, Quoted } from '../reading/syntax.ts';
import { type Draw, IN_HAND, type Local, type Reference, type Script, type Variable } from './program.ts';

/** All that a text can name. Keys are folded. */
export interface Vocabulary {
  readonly declared: ReadonlyMap<string, Variable>;
  readonly builtIn: ReadonlyMap<string, Variable>;
  readonly subjects?: ReadonlyMap<string, Subject>;
  readonly rules?: ReadonlyMap<string, Script>;
  readonly actions?: ReadonlyMap<string, OfferedAction>;
  /** Why a name cannot be used here, if it cannot. It is asked of unknown names too. */
  whyNot?(name: string, variable: Variable | undefined): string | undefined;
}

export const subjectOf = (variable: Variable): Subject | undefined =>
  variable.kind === 'stored' ? variable.subject : variable.kind === 'lent' ? variable.lent.subject : undefined;

export const isName = (variable: Variable): boolean => variable.kind === 'lent' && variable.lent.gives === 'name';

export const onlyCompared = (name: string): string =>
  `"${name}" is a name, so it can only be compared with quoted text.`;

/** Resolves the names of one script as the checks go through it, and notes in the script what they find. */
export class Scope {
  /** While it is set, it says why there can be no dice. */
  withoutDice: string | undefined = undefined;
  private readonly blocks: Map<string, Local>[] = [];
  private readonly hidden = new Set<string>();

  constructor(
    readonly script: Script,
    readonly vocabulary: Vocabulary,
  ) {}

  inBlock<T>(check: () => T): T {
    this.blocks.push(new Map());
    const checked = check();
    this.blocks.pop();
    return checked;
  }

  declare({ name, at }: Name, isPool: boolean): Local {
    const key = fold(name);
    const isOuter = this.blocks.slice(0, -1).some((block) => block.has(key));
    if (isOuter || this.vocabulary.declared.has(key))
      at.error(`"${name}" is already a name, and "let" cannot hide it. To change it, write "set ${name} to".`);
    else this.warnIfHiding(key, at);
    const fixedBecause = isPool
      ? `it is a pool of dice. For a number that can change, add "+ 0" to the dice`
      : undefined;
    const offset = this.script.locals.length;
    const local: Local = { kind: 'local', name, offset, isPool, keepsFaces: false, lastUse: at.start, fixedBecause };
    this.script.locals.push(local);
    this.blocks[this.blocks.length - 1].set(key, local);
    return local;
  }

  /** Looks a name up without using it. */
  peek(name: string): Variable | undefined {
    const key = fold(name);
    const { declared, builtIn } = this.vocabulary;
    return this.blocks.findLast((block) => block.has(key))?.get(key) ?? declared.get(key) ?? builtIn.get(key);
  }

  /** `variable` is given where the name is not to be looked up in the usual way. */
  use({ name, at }: Name, isChanged: boolean, variable = this.peek(name)): Variable | undefined {
    const objection = this.vocabulary.whyNot?.(name, variable);
    if (objection) return void at.error(objection);
    if (variable === undefined) return void at.error(this.unknown(name));
    if (isChanged && variable.fixedBecause)
      return void at.error(`"${name}" cannot be changed: ${variable.fixedBecause}.`);
    if (variable.kind === 'local') variable.lastUse = Math.max(variable.lastUse, at.start);
    else if (variable.kind === 'lent') variable.lent.onUse?.(isChanged);
    if (variable === this.vocabulary.declared.get(fold(name))) this.warnIfHiding(fold(name), at);
    this.script.mentions.add(variable);
    return variable;
  }

  /** A variable, and which member's value is meant if it has one for each. */
  refer(variable: Variable, at: Passage, named?: Quoted): Reference {
    const subject = subjectOf(variable);
    return { variable, member: subject ? this.member(subject, at, named) : 0 };
  }

  member(subject: Subject, at: Passage, named: Quoted | null | undefined): number {
    if (!named) {
      this.script.needs ??= { subject, at };
      return IN_HAND;
    }
    const { keyOf = fold, members } = subject;
    const member = members.findIndex((own) => keyOf(own) === keyOf(named.text));
    if (member < 0) named.at.error(`No ${subject.name} here is "${named.text}".${didYouMean(named.text, members)}`);
    return Math.max(0, member);
  }

  draw(at: Passage): Draw {
    if (this.withoutDice) at.error(this.withoutDice);
    return { at, purpose: this.script.purpose, index: this.script.draws++ };
  }

  private unknown(name: string): string {
    const { declared, builtIn, subjects, rules } = this.vocabulary;
    const key = fold(name);
    if (subjects?.has(key)) return onlyCompared(name);
    if (rules?.has(key)) return `"${name}" is a rule, which has no value. Run it with "do ${name}".`;
    if (this.script.locals.some((local) => fold(local.name) === key))
      return `"${name}" is not known here: a "let" lasts only to the end of its block.`;
    const known = [...this.blocks, declared, builtIn].flatMap((names) => [...names.values()].map((one) => one.name));
    return `"${name}" is not a known name.${didYouMean(name, known)}`;
  }

  /** It matters where the built-in value is one that a rule could change, and so might think that it does. */
  private warnIfHiding(key: string, at: Passage): void {
    const builtIn = this.vocabulary.builtIn.get(key);
    if (builtIn?.kind !== 'lent' || this.hidden.has(key)) return;
    this.hidden.add(key);
    at.warn(`Your own "${at.text}" hides the built-in one (${builtIn.lent.about}). Rename yours to reach that.`);
  }
}
