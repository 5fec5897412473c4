import type { DiceTerm, Keep } from '../../dice/dice-term.ts';
import type { Spread } from '../../dice/spread.ts';
import type { Deed, LentValue, OfferedAction, Subject } from '../loans.ts';
import type { Operator } from '../operators.ts';
import type { Passage } from '../passage.ts';
import type { Reading } from '../readings.ts';

// What the checks make of a syntax tree: every name is resolved, and what is constant is worked out.

interface Named {
  readonly name: string;
  /** Why rules cannot change it, if they cannot. */
  readonly fixedBecause?: string;
}

export interface Constant extends Named {
  readonly kind: 'constant';
  readonly value: number;
}

/** Kept in the character's memory: from `slot` on, one for each member of its subject. */
export interface Stored extends Named {
  readonly kind: 'stored';
  readonly slot: number;
  readonly subject?: Subject;
  min?: Term;
  max?: Term;
}

/** A `let`. It lasts for one run of its rule. */
export interface Local extends Named {
  readonly kind: 'local';
  readonly offset: number;
  readonly isPool: boolean;
  /** A pool that is only ever summed need not keep its faces. */
  keepsFaces: boolean;
  /** Where in the text it is last named. From there on, it no longer tells two states apart. */
  lastUse: number;
}

export interface Lent extends Named {
  readonly kind: 'lent';
  readonly lent: LentValue;
}

export type Variable = Constant | Stored | Local | Lent;

/** Stands for a member of a subject where the text names none. */
export const IN_HAND = -1;

export interface Reference {
  readonly variable: Variable;
  readonly member: number;
}

/** A place in the text that draws on luck. Its dice are keyed by it, and by its rule's occurrence. */
export interface Draw {
  readonly at: Passage;
  readonly purpose: string;
  readonly index: number;
}

export interface Rolled extends Draw {
  /** Known ahead unless the count or the sides are worked out in the run. */
  readonly term: DiceTerm | undefined;
  readonly count: Term;
  readonly die: Spread | Term;
  readonly explodes: boolean;
  readonly keep: Keep | undefined;
}

export type Term = { readonly at: Passage } & (
  | { readonly kind: 'number'; readonly value: number }
  | ({ readonly kind: 'read' } & Reference)
  | { readonly kind: 'in hand'; readonly member: number }
  | { readonly kind: 'operation'; readonly operator: Operator; readonly operands: Term[] }
  | { readonly kind: 'chance'; readonly draw: Draw; readonly odds: Term }
  | { readonly kind: 'dice'; readonly from: Rolled | Local; readonly reading: Reading; readonly argument: Term }
);

/** A branch of an `if`, or a band of a roll. */
export interface Arm {
  readonly at: Passage;
  /** Its place among all the arms of a program. */
  readonly index: number;
  readonly body: Instruction[];
}

export interface BandArm extends Arm {
  readonly low: Term | undefined;
  readonly high: Term | undefined;
}

export type Instruction = { readonly at: Passage } & (
  | { readonly kind: 'change'; readonly target: Reference; readonly by: 0 | 1 | -1; readonly value: Term }
  | { readonly kind: 'if'; readonly arms: (Arm & { readonly test: Term | undefined })[] }
  | { readonly kind: 'roll'; readonly value: Term; readonly arms: BandArm[] }
  | { readonly kind: 'do'; readonly rule: Script }
  | { readonly kind: 'delay'; readonly rule: Script; readonly amount: Term; readonly unit: number }
  | {
      readonly kind: 'act';
      readonly action: OfferedAction;
      readonly deeds: Deed[];
      readonly member: number;
      readonly draw: Draw;
    }
  | { readonly kind: 'say'; readonly text: string }
  | { readonly kind: 'stop' }
);

/** One text of the user's, with what the checks learn of it: a rule, or a lone expression. */
export class Script {
  body: Instruction[] = [];
  readonly locals: Local[] = [];
  readonly arms: Arm[] = [];
  readonly calls: { readonly rule: Script; readonly at: Passage; readonly isDelayed: boolean }[] = [];
  readonly mentions = new Set<Variable>();
  /** The first word in it that means the member in hand. */
  needs: { readonly subject: Subject; readonly at: Passage } | undefined = undefined;
  draws = 0;
  /** Whether it asks for an offered action. */
  acts = false;
  /** The most steps that one run of it can take. */
  cost = 1;

  /** `purpose` names its dice. */
  constructor(
    readonly name: string,
    readonly text: Passage,
    readonly purpose: string,
  ) {}
}
