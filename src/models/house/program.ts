import { checkExpression } from '../../language/checking/expressions.ts';
import { nameObjection } from '../../language/checking/names.ts';
import { type Arm, Script, type Stored, type Term } from '../../language/checking/program.ts';
import { Scope, type Vocabulary } from '../../language/checking/scope.ts';
import { StatementChecks } from '../../language/checking/statements.ts';
import { constant, UNREAD } from '../../language/checking/terms.ts';
import type { Subject } from '../../language/loans.ts';
import { SIGNS } from '../../language/operators.ts';
import { Passage } from '../../language/passage.ts';
import { parseRule } from '../../language/reading/blocks.ts';
import { parseAs } from '../../language/reading/parse.ts';
import { didYouMean, fold } from '../../text/names.ts';
import type { Path } from '../../text/problems.ts';
import type { GameEvent } from '../../world/links.ts';
import type { World } from '../../world/world.ts';
import { DeclaredNames } from './declared-names.ts';
import type { EntrySettings, HouseSettings } from './schema.ts';
import { Vocabularies } from './vocabularies.ts';

/** An expression that stands alone. */
export interface Formula {
  readonly script: Script;
  readonly term: Term;
  /** Its outermost step gives true or false. */
  readonly isTest: boolean;
}

export interface Track extends Pick<HouseSettings['tracks'][string], 'worse' | 'about'> {
  readonly variable: Stored;
  readonly start: Formula;
}

export interface Entry {
  readonly path: Path;
  readonly timing: EntrySettings;
  readonly rule: Script;
  readonly until: Formula | undefined;
  readonly subject: Subject | undefined;
}

/** The house section with all of its text read and checked: what is the same for every character. */
export class HouseProgram {
  readonly names: DeclaredNames;
  readonly tracks: Track[];
  readonly rules: Script[];
  readonly hooks: { readonly event: GameEvent; readonly label: string; readonly rule: Script }[];
  readonly entries: Entry[];
  readonly outcomes: { readonly variable: Stored; readonly formula: Formula }[];
  readonly arms: Arm[] = [];
  readonly formulas: Formula[] = [];
  private readonly vocabularies: Vocabularies;

  constructor(
    settings: HouseSettings,
    private readonly world: World,
  ) {
    this.names = new DeclaredNames(settings, world);
    this.rules = Object.entries(settings.rules).map(([name, text]) =>
      this.script(name, ['house', 'rules', name], text),
    );
    const rules = new Map(this.rules.map((rule) => [fold(rule.name), rule]));
    this.vocabularies = new Vocabularies(this.names, rules, world.links);
    this.tracks = this.names.tracks.map((variable) => this.track(variable, settings.tracks[variable.name]));
    for (const rule of this.rules) {
      this.complainOfKey(rule.text.path, nameObjection(rule.name));
      this.checkRule(rule, this.vocabularies.inLife());
    }
    this.hooks = Object.entries(settings.on).flatMap(([name, text]) => this.hook(name, text) ?? []);
    this.entries = settings.schedule.flatMap((entry, index) => this.entry(entry, index, rules) ?? []);
    this.outcomes = this.names.outcomes.map((variable) => {
      const { name } = variable;
      const vocabulary = this.vocabularies.forOutcome(variable);
      return { variable, formula: this.formula(['house', 'outcomes', name], settings.outcomes[name], vocabulary) };
    });
  }

  /** The rules and the hooks. */
  get routines(): Script[] {
    return [...this.rules, ...this.hooks.map(({ rule }) => rule)];
  }

  private track(variable: Stored, { start, min, max, worse, about }: HouseSettings['tracks'][string]): Track {
    const path = ['house', 'tracks', variable.name];
    const bound = (key: string, text: string | undefined) =>
      text === undefined
        ? undefined
        : this.formula([...path, key], text, this.vocabularies.forBounds(), 'A bound cannot have dice.').term;
    variable.min = bound('min', min);
    variable.max = bound('max', max);
    if (variable.min?.kind === 'number' && variable.max?.kind === 'number' && variable.min.value > variable.max.value)
      variable.min.at.error(`The min of ${variable.name} is above its max.`);
    return {
      variable,
      worse,
      about,
      start: this.formula([...path, 'start'], start, this.vocabularies.forStart(variable)),
    };
  }

  private hook(name: string, text: string): HouseProgram['hooks'][number] | undefined {
    const { events } = this.world.links;
    const path = ['house', 'on', name];
    const [typed, ...label] = name.split('/').map(fold);
    const event = events.get(typed.replace(/[ -]/g, '_'));
    if (event === undefined) {
      const hint = didYouMean(typed, [...events.keys()]);
      return void this.complainOfKey(path, `No other section of this scenario has an event "${typed}".${hint}`);
    }
    const title = [event.name, ...label].join('/');
    const rule = this.script(`on ${title}`, path, text, `house.on.${title}`);
    this.checkRule(rule, this.vocabularies.inLife(event));
    return { event, label: label.join('/'), rule };
  }

  private entry(timing: EntrySettings, index: number, rules: Map<string, Script>): Entry | undefined {
    const path = ['house', 'schedule', index];
    const rule = rules.get(timing.do);
    const subject = this.names.subject(timing.for_each, [...path, 'for_each']);
    const purpose = `${this.world.clock.purposeOf(path, timing)}.until`;
    const until =
      timing.until === undefined
        ? undefined
        : this.formula([...path, 'until'], timing.until, this.vocabularies.inLife(), undefined, purpose);
    if (rule) return { path, timing, rule, until, subject };
    const hint = didYouMean(
      timing.do,
      this.rules.map(({ name }) => name),
    );
    return void this.world.diagnostics.error(
      [...path, 'do'],
      `"${timing.do}" is not defined under house.rules.${hint}`,
    );
  }

  private checkRule(rule: Script, vocabulary: Vocabulary): void {
    rule.body = new StatementChecks(new Scope(rule, vocabulary), this.arms).block(parseRule(rule.text));
  }

  private formula(path: Path, text: string, vocabulary: Vocabulary, withoutDice?: string, purpose?: string): Formula {
    const script = this.script(String(path[1] === 'schedule' ? 'until' : path[2]), path, text, purpose);
    const scope = new Scope(script, vocabulary);
    scope.withoutDice = withoutDice;
    const tree = parseAs('Alone', script.text);
    const term = tree ? checkExpression(tree, scope) : constant(UNREAD, script.text);
    const isTest =
      (tree?.kind === 'operation' && SIGNS[tree.sign].gives === 'test') ||
      term.kind === 'chance' ||
      (term.kind === 'read' && term.variable.kind === 'lent' && term.variable.lent.gives === 'test');
    return this.formulas[this.formulas.push({ script, term, isTest }) - 1];
  }

  private script(name: string, path: Path, text: string, purpose = fold(path.join('.'))): Script {
    return new Script(name, Passage.of(path, text, this.world.diagnostics), purpose);
  }

  private complainOfKey(path: Path, message: string | undefined): void {
    if (message) this.world.diagnostics.errors.push({ path, message, inKey: true });
  }
}
