import type { Script } from '../../language/checking/program.ts';
import { formatTime, repeating } from '../../text/times.ts';
import { capital, list, percent } from '../../text/wording.ts';
import type { RuleInForce } from '../model.ts';
import type { Entry, HouseProgram } from './program.ts';
import { spoken } from './record.ts';
import { isTurns, scriptsInPlay } from './review.ts';

/** The hooks, and then each rule that a life can come to. */
export function rulesInForce(program: HouseProgram): RuleInForce[] {
  const inPlay = scriptsInPlay(program);
  const listed = (rule: Script, when: string) => ({ name: rule.name, when, text: rule.text.text.trimEnd() });
  const occasionsOf = (rule: Script) => [
    ...program.entries.filter((entry) => entry.rule === rule).map(whenScheduled),
    ...inPlay.filter(({ calls }) => calls.some((call) => call.rule === rule)).map(({ name }) => `from "${name}"`),
  ];
  return [
    ...program.hooks.map(({ event, rule }) => listed(rule, event.about)),
    ...program.rules.filter((rule) => inPlay.includes(rule)).map((rule) => listed(rule, occasionsOf(rule).join('; '))),
  ];
}

function whenScheduled(entry: Entry): string {
  const { at, every, times, chance, jitter, until, for_each: subject } = entry.timing;
  const parts = [
    every ? repeating(every.text) : isTurns(entry) ? 'turn after turn' : 'once',
    at.longest > 0 && `${every ? 'starting ' : ''}after ${at.text}`,
    jitter > 0 && `give or take ${formatTime(jitter)}`,
    times && `${until ? 'at most ' : ''}${times.text} ${times.text === '1' ? 'time' : 'times'}`,
    chance < 1 && `with a chance of ${percent(chance)}`,
    subject && `for each ${subject}`,
    until && `until ${until}`,
  ];
  return parts.filter(Boolean).join(', ');
}

/** Tells a reader that the other sections' figures are not the book's. */
export function hooksSentence({ hooks }: HouseProgram): string {
  const clauses = [...new Set(hooks.map(({ event }) => event))].map((event) => {
    const own = hooks.filter((hook) => hook.event === event);
    const names = list(own.map(({ label }) => `"${spoken(label || event.name)}"`));
    if (own.length > 1) return `the rules ${names} run ${event.about}`;
    return `${own[0].label ? `the rule ${names}` : 'a rule'} runs ${event.about}`;
  });
  return clauses.length > 0 ? `${capital(clauses.join('; '))}.` : '';
}
