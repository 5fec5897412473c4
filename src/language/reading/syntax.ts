import type { Keep } from '../../dice/dice-term.ts';
import type { Passage } from '../passage.ts';

/** Every node keeps its place. */
interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly at: Passage;
}

export interface Name extends Node<'name'> {
  readonly name: string;
}

export interface Call extends Node<'call'> {
  readonly name: Name;
  readonly operands: Expression[];
}

export interface Operation extends Node<'operation'> {
  readonly sign: string;
  readonly operands: Expression[];
}

export interface Quoted extends Node<'quoted'> {
  readonly text: string;
}

export interface Dice extends Node<'dice'> {
  /** Text where it is written as it stands, and an expression where it is in brackets. */
  readonly count: string | Expression;
  readonly sides: string | Expression;
  readonly explodes: boolean;
  readonly keep: Keep | null;
}

export type Expression = Name | Call | Operation | Quoted | Dice | (Node<'number'> & { readonly text: string });

/** What follows a colon: a statement on the same line, or the indented lines below. */
export type Block = Statement[];

export interface Branch {
  readonly at: Passage;
  /** Null for `else`. */
  readonly test: Expression | null;
  readonly body: Block;
}

/** An end that is left open is null, and `else` leaves both so. */
export interface Band {
  readonly at: Passage;
  readonly low: Expression | null;
  readonly high: Expression | null;
  readonly body: Block;
}

export type Statement =
  | (Node<'let'> & { readonly name: Name; readonly value: Expression })
  | (Node<'set' | 'add' | 'subtract'> & { readonly target: Name | Call; readonly value: Expression })
  | (Node<'if'> & { readonly branches: Branch[] })
  | (Node<'roll'> & { readonly value: Expression; readonly bands: Band[] })
  | (Node<'do'> & { readonly rule: Name; readonly delay: { amount: Expression; unit: Name } | null })
  | (Node<'action'> & { readonly verb: Name; readonly object: Quoted | null })
  | (Node<'say'> & { readonly text: string })
  | Node<'stop'>;

/** A line's own reading. An `else` still has to be joined to its `if`. */
export type Line = Statement | (Node<'else'> & Branch);

export const KEYWORDS = 'let set to add subtract from if else roll do after stop say take cure and or not times'.split(
  ' ',
);
