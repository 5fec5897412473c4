import type { Batch } from './batch.ts';
import type { Recipe } from './formula.ts';
import type { Larder } from './larder.ts';
import type { Approach } from './schema.ts';

/** A bound on the memory of all that leads on from one starting point, in array cells. */
const MOST_CELLS = 1_500_000;
const CELLS_OF_ITS_OWN = 40;

/**
 * The versions of a formula that a character knows, oldest first. Knowledge never changes: each leads to
 * others. Characters who learn in the same order share one object, so what they choose is worked out once.
 */
export class Knowledge {
  readonly fewestComponents: number;
  /** By recipe: what comes of codifying it, which is this again if it is known. */
  private readonly afterCodifying: (Knowledge | undefined)[] = [];
  /** By situation, with null for a blocked batch. */
  private readonly choices: (Batch | null | undefined)[] = [];

  constructor(
    readonly recipes: readonly Recipe[],
    private readonly kept = { cells: 0 },
  ) {
    this.fewestComponents = recipes.reduce((fewest, { components }) => Math.min(fewest, components.length), Infinity);
    kept.cells += CELLS_OF_ITS_OWN + recipes.length;
  }

  /** If so, nothing more is remembered, and the next character should start afresh. */
  get isCrowded(): boolean {
    return this.kept.cells > MOST_CELLS;
  }

  with(recipe: Recipe): Knowledge {
    return this.afterCodifying[recipe.id] ?? this.lead(recipe);
  }

  /** `situation` is a number that stands for the larder and the approach. Null means that the batch is blocked. */
  choose(larder: Larder, approach: Approach, situation: number): Batch | null {
    const choice = this.choices[situation];
    return choice !== undefined ? choice : this.note(this.choices, situation, larder.choose(this.recipes, approach));
  }

  private lead(recipe: Recipe): Knowledge {
    const next = this.recipes.includes(recipe) ? this : new Knowledge([...this.recipes, recipe], this.kept);
    return this.note(this.afterCodifying, recipe.id, next);
  }

  private note<Value>(cells: (Value | undefined)[], at: number, value: Value): Value {
    if (this.isCrowded) return value;
    this.kept.cells += Math.max(0, at + 1 - cells.length);
    cells[at] = value;
    return value;
  }
}
