import { EXPENDABLE, HUGE, NARROWER, namesIn, OTHERS, SHAPED } from './trait-table.ts';

/** A trait that a scenario adds, or says more about. */
export interface OwnTrait {
  is: readonly string[];
  expendable?: boolean;
  shaped?: boolean;
}

/** Something that can count as an ingredient. All names here are folded. */
export interface Material {
  readonly name: string;
  /** Its most specific traits: jade, but not also gem or stone. */
  readonly kinds: readonly string[];
  /** Its name, its kinds and everything that they imply, narrowest first. */
  readonly traits: ReadonlySet<string>;
  readonly of?: string;
  readonly depicts?: string;
}

/** What traits imply, and what they make of an item. */
export class Traits {
  private readonly broader = new Map<string, string[]>();
  private readonly expendable = new Set(namesIn(EXPENDABLE));
  private readonly shaped = new Set(namesIn(SHAPED));
  private readonly huge = new Set(namesIn(HUGE));

  constructor(own: Iterable<readonly [string, OwnTrait]> = []) {
    for (const name of [...this.expendable, ...this.shaped, ...namesIn(OTHERS)]) this.declare(name, []);
    for (const [broad, narrow] of Object.entries(NARROWER))
      for (const name of namesIn(narrow)) this.declare(name, [broad]);
    for (const [name, { is, expendable, shaped }] of own) {
      this.declare(name, is);
      if (expendable) this.expendable.add(name);
      if (shaped) this.shaped.add(name);
    }
  }

  declare(name: string, implies: readonly string[]): void {
    this.broader.set(name, [...(this.broader.get(name) ?? []), ...implies]);
    for (const broad of implies) if (!this.knows(broad)) this.broader.set(broad, []);
  }

  get names(): string[] {
    return [...this.broader.keys()].sort();
  }

  knows(name: string): boolean {
    return this.broader.has(name);
  }

  /** The traits and all that they imply, narrowest first. */
  implied(names: readonly string[]): Set<string> {
    const found = new Set(names);
    for (const name of found) for (const broad of this.broader.get(name) ?? []) found.add(broad);
    return found;
  }

  /** The traits that a name spells out: `ruby`, or `silver ring`. None unless every word belongs to one. */
  spelledBy(name: string): string[] {
    if (this.knows(name)) return [name];
    const words = name.split(' ');
    const found: string[] = [];
    while (words.length > 0) {
      let length = Math.min(words.length, 4);
      while (length > 0 && !this.knows(words.slice(0, length).join(' '))) length--;
      if (length === 0) return [];
      found.push(words.splice(0, length).join(' '));
    }
    return found;
  }

  /** Without `is`, the name says what the thing is. */
  material(name: string, is: readonly string[] = []): Material {
    const given = is.flatMap((trait) => (this.spelledBy(trait).length > 0 ? this.spelledBy(trait) : [trait]));
    const own = [...new Set(is.length === 0 ? this.spelledBy(name) : this.knows(name) ? [name, ...given] : given)];
    const isImplied = (trait: string) => own.some((other) => other !== trait && this.implied([other]).has(trait));
    return { name, kinds: own.filter((trait) => !isImplied(trait)), traits: this.implied([name, ...own]) };
  }

  /** A thing shaped from an expendable, such as a clay head, is durable. */
  isExpendable(material: Material): boolean {
    return hasAny(material, this.expendable) && !this.isShaped(material);
  }

  isShaped(material: Material): boolean {
    return hasAny(material, this.shaped);
  }

  isHuge(material: Material): boolean {
    return hasAny(material, this.huge);
  }
}

const hasAny = (material: Material, wanted: ReadonlySet<string>): boolean =>
  [...material.traits].some((trait) => wanted.has(trait));
