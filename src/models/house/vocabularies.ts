import type { Script, Stored, Variable } from '../../language/checking/program.ts';
import type { Vocabulary } from '../../language/checking/scope.ts';
import type { LentValue } from '../../language/loans.ts';
import { fold } from '../../text/names.ts';
import { DAY } from '../../text/times.ts';
import { list } from '../../text/wording.ts';
import type { GameEvent, Links } from '../../world/links.ts';
import type { DeclaredNames } from './declared-names.ts';

const lent = (name: string, value: LentValue): Variable => ({
  kind: 'lent',
  name,
  lent: value,
  fixedBecause: value.set ? undefined : 'it can only be read',
});

export const ELAPSED_DAYS = lent('elapsed_days', { about: 'the clock', gives: 'number', get: (_, time) => time / DAY });

const TRUTHS = ['false', 'true'].map(
  (name, value): Variable => ({ kind: 'constant', name, value, fixedBecause: `it is always ${value}` }),
);

const byName = (variables: Variable[]) => new Map(variables.map((variable) => [variable.name, variable]));

/** What each kind of text in the section can name. */
export class Vocabularies {
  private readonly common: Vocabulary;

  constructor(
    private readonly names: DeclaredNames,
    rules: ReadonlyMap<string, Script>,
    private readonly links: Links,
  ) {
    const loans = [...links.values].filter(([, { isInternal }]) => !isInternal);
    const builtIn = byName([ELAPSED_DAYS, ...TRUTHS, ...loans.map(([name, value]) => lent(name, value))]);
    this.common = { declared: names.all, builtIn, subjects: links.subjects, actions: links.actions, rules };
  }

  /** For rules, hooks and `until`. */
  inLife(event?: GameEvent): Vocabulary {
    const own = byName(Object.entries(event?.values ?? {}).map(([name, value]) => lent(name, value)));
    return { ...this.without([]), builtIn: new Map([...this.common.builtIn, ...own]) };
  }

  forStart(track: Stored): Vocabulary {
    const { tracks } = this.names;
    return this.without(tracks.slice(tracks.indexOf(track)), 'has not started yet: tracks start in the order written');
  }

  forBounds(): Vocabulary {
    const isNumber = (variable: Variable) => this.names.numbers.some((number) => number.variable === variable);
    return {
      ...this.common,
      whyNot: (name, variable) =>
        variable && !isNumber(variable) ? `A bound can use only the numbers, and "${name}" is not one.` : undefined,
    };
  }

  forOutcome(outcome: Stored): Vocabulary {
    const { outcomes } = this.names;
    const later = outcomes.slice(outcomes.indexOf(outcome));
    return this.without(later, 'is not worked out yet: an outcome can use only those above it', true);
  }

  private without(barred: Variable[], why = '', canUseOutcomes = false): Vocabulary {
    const outcomes: Variable[] = canUseOutcomes ? [] : this.names.outcomes;
    return {
      ...this.common,
      whyNot: (name, variable) => {
        if (variable === undefined) return this.links.withheld.get(fold(name)) ?? this.belongsToEvents(name);
        if (barred.includes(variable)) return `"${name}" ${why}.`;
        return outcomes.includes(variable)
          ? `"${name}" is an outcome, which is known only when the life is over.`
          : undefined;
      },
    };
  }

  private belongsToEvents(name: string): string | undefined {
    const events = [...this.links.events.values()].filter(({ values }) => Object.hasOwn(values, fold(name)));
    if (events.length === 0) return undefined;
    const paths = list(
      events.map((event) => `on.${event.name}`),
      'or',
    );
    return `"${name}" is known only in the text of ${paths}. To use it elsewhere, keep it in a track.`;
  }
}
