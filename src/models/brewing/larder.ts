import { sizeOf, smallestDeviation } from '../../rules/potions/deviation.ts';
import type { Fidelity } from '../../rules/potions/use.ts';
import { Batch } from './batch.ts';
import type { Formula, Recipe, Supply } from './formula.ts';
import type { Approach } from './schema.ts';

const UNKNOWN = -1;
const MAJOR = 1_000_000;

/** The versions that a character knows, oldest first. */
export interface Knowledge {
  readonly recipes: readonly Recipe[];
  readonly count: number;
}

/** What is at hand for one formula on one day, and what each strategy makes of it. */
export class Larder {
  /** By recipe: the nearest that can be brewed to it short of a major deviation, and the size of that deviation. */
  private readonly options: (Batch | undefined)[] = [];
  private readonly sizes: number[] = [];
  /** By goal and recipe: what research would brew from it, or null if that is not at hand. */
  private readonly steps: Record<Approach['goal'], (Batch | null)[]> = { cheapest: [], 'fewest components': [] };
  private readonly atHand = new Map<string, Supply>();
  private improvised?: Batch;

  constructor(
    private readonly formula: Formula,
    isAtHand: (supply: Supply) => boolean,
  ) {
    for (const [component, supplies] of formula.suppliesFor) {
      const found = supplies.find(isAtHand);
      if (found) this.atHand.set(component, found);
    }
  }

  /** Undefined means that the batch is blocked. */
  choose(known: Knowledge, { strategy, goal }: Approach): Batch | undefined {
    const step = strategy === 'research' ? this.research(known, goal) : undefined;
    if (step !== undefined) return step;
    const nearest = this.nearestToAny(known);
    if (strategy === 'exact' || this.formula.isPlain) return nearest?.fidelity === 'exact' ? nearest : undefined;
    return nearest ?? (strategy === 'improvise' ? this.improvise() : undefined);
  }

  lacking(recipe: Recipe): string[] {
    return recipe.components.filter((component) => !this.atHand.has(component));
  }

  /** The next step from the known version nearest the goal, or that version on arrival, if it is at hand. */
  private research(known: Knowledge, goal: Approach['goal']): Batch | undefined {
    const { formula } = this;
    let fewest = Infinity;
    let chosen: Batch | undefined;
    for (let at = 0; at < known.count; at++) {
      const from = known.recipes[at];
      const waypoint = formula.waypoint(from, goal);
      if (waypoint === undefined || waypoint.stepsLeft > fewest) continue;
      const next = this.stepFrom(from, goal);
      chosen = waypoint.stepsLeft < fewest ? next : (chosen ?? next);
      fewest = waypoint.stepsLeft;
    }
    return chosen;
  }

  private stepFrom(from: Recipe, goal: Approach['goal']): Batch | undefined {
    const steps = this.steps[goal];
    if (steps[from.id] === undefined) {
      const onward = this.formula.waypoint(from, goal)?.next.map((version) => this.formula.recipeFor(version)) ?? [];
      const recipe = (onward.length > 0 ? onward : [from]).find((next) => this.lacking(next).length === 0);
      steps[from.id] = recipe ? this.batchOf(recipe, recipe === from ? 'exact' : 'minor') : null;
    }
    return steps[from.id] ?? undefined;
  }

  /** The smallest deviation from any known version, with ties going to the oldest. */
  private nearestToAny({ recipes, count }: Knowledge): Batch | undefined {
    let least = this.sizeFrom(recipes[0]);
    let nearest = 0;
    for (let at = 1; at < count; at++) {
      const size = this.sizeFrom(recipes[at]);
      // Arithmetic and not a branch: the processor would often guess this one wrong.
      const isNearer = Number(size < least);
      least += isNearer * (size - least);
      nearest += isNearer * (at - nearest);
    }
    return this.options[recipes[nearest].id];
  }

  private sizeFrom(recipe: Recipe): number {
    while (this.sizes.length <= recipe.id) {
      this.sizes.push(UNKNOWN);
      this.options.push(undefined);
    }
    const size = this.sizes[recipe.id];
    return size === UNKNOWN ? this.findNearestTo(recipe) : size;
  }

  private findNearestTo(recipe: Recipe): number {
    const { formula } = this;
    const deviation = smallestDeviation(
      recipe,
      formula.written.substitutions,
      formula.rules.max_substitutions,
      (component) => this.atHand.has(component),
    );
    const size = deviation ? sizeOf(deviation) : MAJOR;
    this.options[recipe.id] =
      deviation && this.batchOf(formula.recipeFor(deviation.version), size === 0 ? 'exact' : 'minor');
    this.sizes[recipe.id] = size;
    return size;
  }

  /** Whatever can be had of the written version goes in. */
  private improvise(): Batch {
    const { components, extras } = this.formula.original;
    const found = (list: readonly string[]) => list.filter((component) => this.atHand.has(component));
    this.improvised ??= this.batchOf(
      this.formula.recipeFor({ components: found(components), extras: found(extras) }),
      'major',
    );
    return this.improvised;
  }

  private batchOf(recipe: Recipe, fidelity: Fidelity): Batch {
    return new Batch(
      recipe,
      fidelity,
      recipe.components.map((component) => this.atHand.get(component) as Supply),
    );
  }
}
