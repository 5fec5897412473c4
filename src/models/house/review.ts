import { isWhole, warnOfFractions } from '../../language/checking/fractions.ts';
import type { Script, Variable } from '../../language/checking/program.ts';
import type { Subject } from '../../language/loans.ts';
import { didYouMean, fold } from '../../text/names.ts';
import { formatPath } from '../../text/problems.ts';
import type { Diagnostics } from '../../world/diagnostics.ts';
import type { World } from '../../world/world.ts';
import type { Entry, HouseProgram } from './program.ts';

// The checks that need the whole section in view.

/** The scripts, and every rule that they can lead to. */
export function reachedFrom(scripts: readonly Script[]): Set<Script> {
  const reached = new Set(scripts);
  for (const { calls } of reached) for (const { rule } of calls) reached.add(rule);
  return reached;
}

/** Every script that a life can come to. */
export function scriptsInPlay({ entries, hooks, formulas }: HouseProgram): Script[] {
  return [...reachedFrom([...[...entries, ...hooks].map(({ rule }) => rule), ...formulas.map(({ script }) => script)])];
}

export const isTurns = ({ timing }: Entry): boolean =>
  timing.every === undefined && (timing.until !== undefined || timing.times !== undefined);

/** Whether, with no duration, the dice say how long a life goes on. */
export const isOpenEnded = (program: HouseProgram): boolean =>
  program.entries.some(({ timing }) => timing.every && timing.times === undefined) ||
  scriptsInPlay(program).some(({ calls }) => calls.some(({ isDelayed }) => isDelayed));

export function review(program: HouseProgram, { diagnostics, clock }: World): void {
  checkMembersInHand(program);
  // A line that could not be read may be the very one that uses a name.
  if (diagnostics.errors.length > 0) return;
  warnOfUnused(program, diagnostics);
  warnOfSharedUntil(program, diagnostics);
  clock.canOverrun =
    clock.duration === undefined && isOpenEnded(program) && scriptsInPlay(program).some(({ acts }) => acts);
  if (clock.canOverrun)
    diagnostics.warn(
      ['house'],
      'These rules can act after the other sections have ended, and what those count or chart by the day stops there. Give the scenario a "duration".',
    );
  warnOfFractions(
    program.routines.flatMap(({ body }) => body),
    fractionalAtStart(program),
  );
}

function checkMembersInHand({ entries, hooks, tracks, outcomes }: HouseProgram): void {
  const reported = new Set<Script>();
  const check = (root: Script | undefined, inHand: Subject | undefined, where: string, remedy = '') => {
    for (const script of reachedFrom(root ? [root] : [])) {
      const { needs } = script;
      if (needs === undefined || needs.subject.name === inHand?.name || reported.has(script)) continue;
      reported.add(script);
      const { name } = needs.subject;
      needs.at.error(
        `"${needs.at.text}" means the ${name} in hand, and ${where} has none. Name one in quotes${remedy}.`,
      );
    }
  };
  for (const { rule, until, subject, path } of entries) {
    for (const script of [rule, until?.script])
      check(script, subject, formatPath(path), ', or give the entry "for_each"');
  }
  for (const { rule, event } of hooks) check(rule, event.subject, `the event "${event.name}"`);
  for (const { start, variable } of tracks) check(start.script, variable.subject, 'this start');
  for (const { formula } of outcomes) check(formula.script, undefined, 'an outcome');
}

function warnOfUnused(program: HouseProgram, diagnostics: Diagnostics): void {
  const inPlay = scriptsInPlay(program);
  const warn = (list: string, name: string, message: string) =>
    diagnostics.warnings.push({ path: ['house', list, name], message, inKey: true });
  for (const rule of program.rules) {
    if (!inPlay.includes(rule))
      warn('rules', rule.name, `Nothing runs "${rule.name}". Schedule it, or "do" it in a rule.`);
    else if (rule.body.length === 0) warn('rules', rule.name, `"${rule.name}" has no statements.`);
  }
  const mentioned = new Set([...inPlay, ...program.rules].flatMap(({ mentions }) => [...mentions]));
  const numbers = program.names.numbers.map(({ variable }) => variable);
  const used = numbers.filter((number) => mentioned.has(number)).map(({ name }) => name);
  for (const { name } of numbers.filter((number) => !mentioned.has(number))) {
    const hint = didYouMean(name, used);
    warn('numbers', name, `Nothing uses "${name}".${hint.includes('mean') ? hint : ''}`);
  }
}

function warnOfSharedUntil({ entries }: HouseProgram, diagnostics: Diagnostics): void {
  const seen = new Map<string, Entry>();
  for (const entry of entries.filter((one) => one.until && isTurns(one))) {
    const test = fold(entry.timing.until ?? '').replaceAll(' ', '');
    const [first, second] = [seen.get(test)?.rule.name, entry.rule.name];
    if (first === undefined) seen.set(test, entry);
    else {
      diagnostics.warn(
        [...entry.path, 'until'],
        `"${first}" takes all of its turns before "${second}" has one, and by then this holds. To make them alternate, schedule one rule that does both.`,
      );
    }
  }
}

function fractionalAtStart({ names, tracks }: HouseProgram): Set<Variable> {
  const fractional = new Set<Variable>(
    names.numbers.filter(({ spread }) => !spread.values.every(Number.isInteger)).map(({ variable }) => variable),
  );
  for (const { variable, start } of tracks)
    if ([start.term, variable.min, variable.max].some((term) => term && !isWhole(term, fractional)))
      fractional.add(variable);
  return fractional;
}
