import type { RequirementSettings } from '../../models/casting/schema.ts';
import { collegeKey } from '../../rules/magic/colleges.ts';
import { fold } from '../../text/names.ts';
import { clamp, range } from '../../text/numbers.ts';
import type { Comparison, GcsRow, Prerequisite } from './file.ts';
import { baseName } from './spell-tags.ts';

export interface PooledSpell {
  /** Unique in the pool. */
  name: string;
  row: GcsRow;
  colleges: string[];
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
    return requirement.all ?? [requirement];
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
    return this.spells[this.spells.push({ name, row, colleges: [...new Set(colleges)], isKnown, tree }) - 1];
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
    const others = this.spells.filter(({ name }) => name !== owner);
    const meeting = (textsOf: (spell: PooledSpell) => string[], form = fold) =>
      others.filter((spell) => textsOf(spell).some((text) => meets(qualifier, text, form)));
    let found: PooledSpell[];
    if (sub_type === 'college') found = meeting(({ colleges }) => colleges, collegeKey);
    else if (sub_type === 'tag') found = meeting(({ row }) => row.tags ?? row.categories ?? []);
    else found = meeting(({ row }) => [row.name ?? '']);
    if (found.length === 0 && sub_type === 'name') found = meeting(({ row }) => [row.name ?? ''], baseName);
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
      name && this.traits.find((trait) => meets(name, trait.name ?? '', fold) && Number(trait.levels ?? 0) >= least);
    return held?.name?.trim() || `${name?.qualifier?.trim() || type}${least > 0 ? ` ${least}` : ''}`;
  }
}

function asksForSpells(node: Prerequisite): boolean {
  return node.type === 'spell_prereq' ? node.has !== false : (node.prereqs ?? []).some(asksForSpells);
}

function meets(comparison: NonNullable<Comparison>, text: string, form: (text: string) => string): boolean {
  const { compare = 'any', qualifier = '' } = comparison;
  const [have, want] = [formed(text, form), formed(qualifier, form)];
  const holds = /start/.test(compare)
    ? have.startsWith(want)
    : /end/.test(compare)
      ? have.endsWith(want)
      : /contain/.test(compare)
        ? have.includes(want)
        : compare === 'any' || have === want;
  return holds !== /not/.test(compare);
}

/** Every name in a library is compared with every prerequisite in it, and folding is the slow part. */
const FORMED = new Map<unknown, Map<string, string>>();

function formed(text: string, form: (text: string) => string): string {
  const known = FORMED.get(form) ?? new Map<string, string>();
  FORMED.set(form, known);
  if (!known.has(text)) known.set(text, form(text));
  return known.get(text) as string;
}
