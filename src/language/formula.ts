import { didYouMean, fold } from '../text/names.ts';
import { parseFraction } from '../text/numbers.ts';
import { FUNCTIONS, type Operator, SIGNS } from './operators.ts';
import type { Passage } from './passage.ts';
import { parseAs } from './reading/parse.ts';
import type { Call, Expression, Name } from './reading/syntax.ts';

/** An expression that stands alone and rolls nothing. What its names mean is left to the caller. */
export type Formula =
  | Name
  | { readonly kind: 'constant'; readonly value: number }
  | {
      readonly kind: 'operation';
      /** A sign, or a function's name. */
      readonly sign: string;
      readonly operator: Operator;
      readonly operands: Formula[];
      readonly at: Passage;
    };

const UNREAD: Formula = { kind: 'constant', value: Number.NaN };

/** What cannot be read is among the passage's errors afterwards. */
export function readFormula(passage: Passage): Formula {
  const tree = parseAs('Alone', passage);
  return tree ? check(tree) : UNREAD;
}

export function partsOf(formula: Formula): Formula[] {
  return [formula, ...(formula.kind === 'operation' ? formula.operands.flatMap(partsOf) : [])];
}

function check(node: Expression): Formula {
  const { at } = node;
  switch (node.kind) {
    case 'name':
      return node;
    case 'number':
      return { kind: 'constant', value: at.attempt(() => parseFraction(node.text)) ?? Number.NaN };
    case 'operation':
      return { kind: 'operation', sign: node.sign, operator: SIGNS[node.sign], operands: node.operands.map(check), at };
    case 'call':
      return checkCall(node);
    case 'dice':
      return refuse(at, 'Nothing is rolled here. For the average of some dice, write that number.');
    case 'quoted':
      return refuse(at, `Quoted text has no value. Quotes go around one part of a name, as in a.b."c d".`);
  }
}

function checkCall({ name, operands, at }: Call): Formula {
  const sign = fold(name.name);
  if (!Object.hasOwn(FUNCTIONS, sign))
    return refuse(name.at, `"${name.name}" is not a function here.${didYouMean(sign, Object.keys(FUNCTIONS))}`);
  const operator = FUNCTIONS[sign];
  const [least, most] = operator.takes;
  if (operands.length < least || operands.length > most)
    return refuse(at, `"${sign}" is given too ${operands.length < least ? 'few' : 'many'} values.`);
  return { kind: 'operation', sign, operator, operands: operands.map(check), at };
}

function refuse(at: Passage, message: string): Formula {
  at.error(message);
  return UNREAD;
}
