import type { RequirementSettings } from '../../models/casting/schema.ts';
import { collegeKey } from '../../rules/magic/colleges.ts';
import { baseName } from '../../rules/magic/spell-tags.ts';
import { fold } from '../../text/names.ts';
import { clamp, range } from '../../text/numbers.ts';
import type { Comparison, GcsRow, Prerequisite } from './file.ts';

export interface PooledSpell {
  /** Unique in the pool. */
  name: string;
  row: GcsRow;
  /** What prerequisites are compared with, folded. */
  colleges: string[];
  tags: string[];
  names: string[];
  baseNames: string[];
  isKnown: boolean;
  /** Its own tree of prerequisites, or a library's. */
  tree: Prerequisite | undefined;
}

const MOST_IN_A_QUOTA = 100;

/** The spells of a sheet and its libraries, and their prerequisites in a scenario's terms. */
export class Pool {
  readonly spells: PooledSpell[] = [];
  /** Spells that are required, and defined nowhere. */
  readonly dangling = new Set<string>();
  /** Known spells for which neither the sheet nor a library says what comes first. */
  readonly treeless: string[] = [];
  private readonly names = new Set<string>();
  private readonly required = new Map<string, string[]>();

  constructor(
    known: GcsRow[],
    library: GcsRow[],
    private readonly traits: GcsRow[],
  ) {
    const replaced = new Set<GcsRow>();
    for (const row of known) {
      const name = row.name ?? '';
      const twin =
        library.find((other) => fold(other.name ?? '') === fold(name)) ??
        library.find((other) => baseName(other.name ?? '') === baseName(name));
      if (twin && fold(twin.name ?? '') === fold(name)) replaced.add(twin);
      const hasTree = (row.prereqs?.prereqs?.length ?? 0) > 0;
      const spell = this.add(row, true, hasTree ? row.prereqs : twin?.prereqs, twin);
      if (!hasTree && !twin) this.treeless.push(spell.name);
    }
    for (const row of library) if (!replaced.has(row)) this.add(row, false, row.prereqs);
  }

  /** Whatever asks for no spell, such as Magery, counts nothing and is left out, unless it is a way round a spell. */
  requirementsOf({ tree, name }: PooledSpell): RequirementSettings[] {
    const requirement = tree && asksForSpells(tree) ? this.convert(tree, name) : { all: [] };
    this.required.set(fold(name), namesIn(requirement));
    return requirement.all ?? [requirement];
  }

  /** The undefined spells that these spells' chains can name. Call it once every spell's requirements are read. */
  danglingBehind(spells: PooledSpell[]): string[] {
    const reached = new Set(spells.map(({ name }) => fold(name)));
    for (const name of reached) for (const next of this.required.get(name) ?? []) reached.add(next);
    return [...this.dangling].filter((name) => reached.has(name));
  }

  private add(row: GcsRow, isKnown: boolean, tree: Prerequisite | undefined, twin?: GcsRow): PooledSpell {
    const written = (row.name ?? '').trim();
    let name = written;
    for (let copy = 1; this.names.has(fold(name)); copy++)
      name = `${written} (${copy === 1 && row.power_source ? row.power_source : copy + 1})`;
    this.names.add(fold(name));
    const colleges = [row.college ?? twin?.college ?? []]
      .flat()
      .flatMap((college) => college.split('/'))
      .map(collegeKey)
      .filter(Boolean);
    const folded = {
      colleges: [...new Set(colleges)],
      tags: (row.tags ?? row.categories ?? []).map(fold),
      names: [fold(written)],
      baseNames: [baseName(written)],
    };
    return this.spells[this.spells.push({ name, row, ...folded, isKnown, tree }) - 1];
  }

  private convert(node: Prerequisite, owner: string): RequirementSettings {
    if (node.type !== 'prereq_list') {
      if (node.has === false) return { all: [] };
      return node.type === 'spell_prereq' ? this.convertSpell(node, owner) : { advantage: this.advantageFor(node) };
    }
    const parts = node.prereqs ?? [];
    const kept = node.all && asksForSpells(node) ? parts.filter(asksForSpells) : parts;
    const converted = kept.map((part) => this.convert(part, owner));
    if (converted.length === 1) return converted[0];
    return node.all || converted.length === 0 ? { all: converted } : { any: converted };
  }

  private convertSpell({ sub_type, qualifier, quantity }: Prerequisite, owner: string): RequirementSettings {
    const count =
      quantity?.compare === 'at_most'
        ? 0
        : clamp(Math.round(Number(quantity?.qualifier ?? 1)) || 0, 0, MOST_IN_A_QUOTA);
    if (sub_type === 'college_count') return { colleges: count };
    if (sub_type === 'any' || !qualifier?.qualifier?.trim()) return { count };
    const meeting = (field: 'colleges' | 'tags' | 'names' | 'baseNames', form = fold) => {
      const test = meets(qualifier, form);
      return this.spells.filter((spell) => spell[field].some(test) && spell.name !== owner);
    };
    const exact =
      sub_type === 'college' ? meeting('colleges', collegeKey) : meeting(sub_type === 'tag' ? 'tags' : 'names');
    const found = exact.length === 0 && sub_type === 'name' ? meeting('baseNames', baseName) : exact;
    const colleges =
      sub_type === 'college'
        ? new Set(found.flatMap((spell) => spell.colleges).filter(meets(qualifier, collegeKey)))
        : new Set<string>();
    if (colleges.size === 1 && found.length >= count) return { college: [...colleges][0], count };
    const wanted = qualifier.qualifier.trim();
    const invented = range(found.length + 1, count).map((nth) =>
      sub_type === 'name' && count === 1 ? wanted : `${wanted} spell ${nth}`,
    );
    for (const name of invented) if (!this.names.has(fold(name))) this.dangling.add(fold(name));
    const names = [...found.map(({ name }) => name), ...invented];
    return names.length === 1 && count === 1 ? { spell: names[0] } : { of: names, count };
  }

  /** The caster's own name for the trait if they have it, so that the two match in the scenario. */
  private advantageFor({ type, name, level }: Prerequisite): string {
    const least = Number(level?.qualifier ?? 0);
    const held =
      name &&
      this.traits.find((trait) => meets(name, fold)(fold(trait.name ?? '')) && Number(trait.levels ?? 0) >= least);
    return held?.name?.trim() || `${name?.qualifier?.trim() || type}${least > 0 ? ` ${least}` : ''}`;
  }
}

function namesIn({ spell, of = [], any = [], all = [] }: RequirementSettings): string[] {
  return [...(spell === undefined ? of : [spell]).map(fold), ...[...any, ...all].flatMap(namesIn)];
}

function asksForSpells(node: Prerequisite): boolean {
  return node.type === 'spell_prereq' ? node.has !== false : (node.prereqs ?? []).some(asksForSpells);
}

function meets({ compare = 'any', qualifier = '' }: NonNullable<Comparison>, form: (text: string) => string) {
  const want = form(qualifier);
  const method = /start/.test(compare)
    ? 'startsWith'
    : /end/.test(compare)
      ? 'endsWith'
      : /contain/.test(compare)
        ? 'includes'
        : undefined;
  const isNegated = /not/.test(compare);
  return (have: string) => (method ? have[method](want) : compare === 'any' || have === want) !== isNegated;
}
