import type { Spread } from '../../dice/spread.ts';
import { asName, nameObjection } from '../../language/checking/names.ts';
import type { Constant, Stored, Variable } from '../../language/checking/program.ts';
import type { Subject } from '../../language/loans.ts';
import { didYouMean, fold } from '../../text/names.ts';
import type { Path } from '../../text/problems.ts';
import type { World } from '../../world/world.ts';
import type { HouseSettings } from './schema.ts';

const FIXED_NUMBER = 'it is one of the numbers, which rules only read. Make it a track';

/** The designer's numbers, tracks and outcomes, which share one set of names, each with its place in memory. */
export class DeclaredNames {
  readonly all = new Map<string, Variable>();
  readonly numbers: { readonly variable: Constant | Stored; readonly spread: Spread; readonly isAssumed: boolean }[] =
    [];
  readonly tracks: Stored[];
  readonly outcomes: Stored[];
  slots = 0;
  private readonly lists = new Map<string, string>();

  constructor(
    settings: HouseSettings,
    private readonly world: World,
  ) {
    for (const [name, { value, assumed, range }] of Object.entries(settings.numbers)) {
      const spread = value ?? assumed;
      const path = ['house', 'numbers', name];
      if (spread === undefined)
        world.diagnostics.error(path, `"${name}" needs a value${range ? ' as well as its range' : ''}.`);
      const own = { name, fixedBecause: FIXED_NUMBER };
      const variable =
        spread?.isFixed === false
          ? this.stored(own)
          : ({ kind: 'constant', ...own, value: spread?.lowest ?? 1 } as const);
      this.declare('numbers', variable);
      if (spread) this.numbers.push({ variable, spread, isAssumed: value === undefined });
    }
    this.tracks = Object.entries(settings.tracks).map(([name, { per }]) =>
      this.declare('tracks', this.stored({ name, subject: this.subject(per, ['house', 'tracks', name, 'per']) })),
    );
    this.outcomes = Object.keys(settings.outcomes).map((name) => this.declare('outcomes', this.stored({ name })));
  }

  /** What `per` or `for_each` names. */
  subject(name: string | undefined, path: Path): Subject | undefined {
    const { subjects } = this.world.links;
    if (name === undefined || subjects.has(name)) return subjects.get(name as string);
    const hint = didYouMean(name, [...subjects.keys()]);
    this.world.diagnostics.error(path, `No other section of this scenario defines any "${name}".${hint}`);
    return { name, members: [] };
  }

  private stored(own: Pick<Stored, 'name' | 'fixedBecause' | 'subject'>): Stored {
    const slot = this.slots;
    this.slots += own.subject?.members.length ?? 1;
    return { kind: 'stored', slot, ...own };
  }

  private declare<Own extends Variable>(list: string, variable: Own): Own {
    // A refused name is known by its mended form, so that the rules which use that are not refused too.
    const key = fold(asName(variable.name));
    const taken = this.lists.get(key);
    const message = taken
      ? `"${variable.name}" is already among the ${taken}. Numbers, tracks and outcomes share one set of names.`
      : nameObjection(variable.name);
    if (message) this.world.diagnostics.errors.push({ path: ['house', list, variable.name], message, inKey: true });
    if (taken) return variable;
    this.all.set(key, variable);
    this.lists.set(key, list);
    return variable;
  }
}
