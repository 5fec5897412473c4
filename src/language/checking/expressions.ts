import { didYouMean, fold } from '../../text/names.ts';
import { parseFraction } from '../../text/numbers.ts';
import { InputError } from '../../text/problems.ts';
import { figure } from '../../text/wording.ts';
import { FUNCTIONS, type Operator, SIGNS } from '../operators.ts';
import type { Passage } from '../passage.ts';
import type { Call, Expression, Name, Operation, Quoted } from '../reading/syntax.ts';
import { checkDice, checkFaces, FACE_FUNCTIONS } from './dice.ts';
import type { Reference, Term } from './program.ts';
import { isName, onlyCompared, type Scope, subjectOf } from './scope.ts';
import { constant, UNREAD } from './terms.ts';

export function checkExpression(node: Expression, scope: Scope): Term {
  const check = (inner: Expression) => checkExpression(inner, scope);
  const { at } = node;
  scope.script.cost++;
  switch (node.kind) {
    case 'number':
      return constant(at.attempt(() => parseFraction(node.text)) ?? UNREAD, at);
    case 'quoted':
      at.error('Quoted text has no value. It can be compared with a name, or said.');
      return constant(UNREAD, at);
    case 'name':
      return reading(checkReference(node, scope, false), at);
    case 'dice':
      return checkDice(node, scope, check);
    case 'operation':
      return checkNameTest(node, scope) ?? operation(SIGNS[node.sign], node.operands.map(check), at);
    case 'call':
      return checkCall(node, scope, check);
  }
}

/** A bare name, or one with a member: `tolerance("qat")`. */
export function checkReference(node: Name | Call, scope: Scope, isChanged: boolean): Reference | undefined {
  if (node.kind === 'name') {
    const variable = scope.use(node, isChanged);
    if (variable && isName(variable)) return void node.at.error(onlyCompared(node.name));
    return variable && scope.refer(variable, node.at);
  }
  const { name } = node.name;
  const { builtIn, declared } = scope.vocabulary;
  const callable = [builtIn, declared].flatMap((names) => [...names.values()].filter(subjectOf));
  const found = callable.find((variable) => fold(variable.name) === fold(name));
  if (found === undefined) {
    const known = [...Object.keys(FUNCTIONS), 'chance', ...FACE_FUNCTIONS, ...callable.map((one) => one.name)];
    const objection = scope.vocabulary.whyNot?.(name, undefined);
    return void node.name.at.error(objection ?? `"${name}" is not a function.${didYouMean(name, known)}`);
  }
  const [member, ...more] = node.operands;
  if (member?.kind !== 'quoted' || more.length > 0)
    return void node.at.error(`Write the ${subjectOf(found)?.name}'s name in quotes: ${name}("…").`);
  const variable = scope.use(node.name, isChanged, found);
  return variable && scope.refer(variable, node.at, member);
}

function reading(reference: Reference | undefined, at: Passage): Term {
  if (reference === undefined) return constant(UNREAD, at);
  const { variable } = reference;
  return variable.kind === 'constant' ? constant(variable.value, at) : { kind: 'read', at, ...reference };
}

/** `substance = "hunger"`, either way round. Undefined if neither side is quoted. */
function checkNameTest({ sign, operands, at }: Operation, scope: Scope): Term | undefined {
  const quoted = operands.find((operand): operand is Quoted => operand.kind === 'quoted');
  const name = operands.find((operand) => operand !== quoted);
  if (quoted === undefined || name?.kind !== 'name' || !['=', '!='].includes(sign)) return undefined;
  const test = isNamed(name, quoted, scope);
  return sign === '=' ? test : operation(SIGNS.not, [test], at);
}

function isNamed(name: Name, quoted: Quoted, scope: Scope): Term {
  const { at } = name;
  const subject = scope.peek(name.name) ? undefined : scope.vocabulary.subjects?.get(fold(name.name));
  if (subject) {
    scope.member(subject, at, undefined);
    return { kind: 'in hand', at, member: scope.member(subject, at, quoted) };
  }
  const variable = scope.use(name, false);
  if (variable && isName(variable)) return { kind: 'read', at, ...scope.refer(variable, at, quoted) };
  if (variable) quoted.at.error(`"${name.name}" is a number, so it can never be "${quoted.text}".`);
  return constant(UNREAD, at);
}

function checkCall(node: Call, scope: Scope, check: (inner: Expression) => Term): Term {
  const { at, operands } = node;
  const name = fold(node.name.name);
  if (FACE_FUNCTIONS.includes(name)) return checkFaces(node, scope, check);
  if (name === 'chance') return checkChance(node, scope, operands.map(check));
  if (!Object.hasOwn(FUNCTIONS, name)) return reading(checkReference(node, scope, false), at);
  const { takes, usage } = FUNCTIONS[name];
  const terms = operands.map(check);
  if (terms.length >= takes[0] && terms.length <= takes[1]) return operation(FUNCTIONS[name], terms, at);
  at.error(`"${name}" is given too ${terms.length < takes[0] ? 'few' : 'many'} values. Write ${usage}.`);
  return constant(UNREAD, at);
}

function checkChance({ at }: Call, scope: Scope, [odds, ...more]: Term[]): Term {
  if (odds === undefined || more.length > 0) at.error('"chance" takes one value, as in chance(25%).');
  else if (odds.kind === 'number' && odds.value > 1)
    odds.at.warn(`A chance of ${figure(odds.value)} always comes up. For ${figure(odds.value)}%, write that.`);
  return { kind: 'chance', at, draw: scope.draw(at), odds: odds ?? constant(UNREAD, at) };
}

/** Works out now what is the same for every character. */
function operation(operator: Operator, operands: Term[], at: Passage): Term {
  const values = operands.flatMap((term) => (term.kind === 'number' ? [() => term.value] : []));
  try {
    if (values.length === operands.length) return constant(operator.make(values, at)(), at);
  } catch (error) {
    // A test may guard it, as in `if(n = 0, 0, 1 / n)`, so it is a fault only once it is reached.
    if (!(error instanceof InputError)) throw error;
  }
  return { kind: 'operation', at, operator, operands };
}
