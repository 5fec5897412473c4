import type { Batch } from './batch.ts';
import type { Formula, Recipe } from './formula.ts';
import { Grid } from './grid.ts';
import type { Larder } from './larder.ts';
import type { Approach } from './schema.ts';

const MOST_CELLS = 2 ** 21;
const UNKNOWN = 0;
const BLOCKED = -1;

/**
 * The versions of a formula that one character after another knows. Those who learn in the same order
 * share a state, so what is chosen in that state is worked out once.
 */
export class Knowledge {
  /** Oldest first. */
  readonly recipes: Recipe[];
  private state = 0;
  private states = 1;
  /** By state and recipe: the state that comes of learning it. */
  private afterLearning = new Grid();
  /** By state and situation: the number of the batch that is chosen. */
  private choices = new Grid();

  constructor(
    private readonly formula: Formula,
    private readonly mostCells = MOST_CELLS,
  ) {
    this.recipes = [formula.original];
  }

  begin(): void {
    while (this.recipes.length > 1) this.recipes.pop();
    this.state = 0;
  }

  get fewestComponents(): number {
    let fewest = this.recipes[0].components.length;
    for (const { components } of this.recipes) fewest = Math.min(fewest, components.length);
    return fewest;
  }

  has(recipe: Recipe): boolean {
    return this.recipes.includes(recipe);
  }

  learn(recipe: Recipe): void {
    this.recipes.push(recipe);
    if (this.afterLearning.at(this.state, recipe.id) === UNKNOWN) {
      this.forgetIfCrowded();
      this.afterLearning.set(this.state, recipe.id, this.states++);
    }
    this.state = this.afterLearning.at(this.state, recipe.id);
  }

  /** `situation` is a number that stands for the larder and the approach. Null means that the batch is blocked. */
  choose(larder: Larder, approach: Approach, situation: number): Batch | null {
    const choice = this.choices.at(this.state, situation);
    if (choice === UNKNOWN) return this.workOut(larder, approach, situation);
    return choice === BLOCKED ? null : this.formula.batches.numbered(choice);
  }

  private workOut(larder: Larder, approach: Approach, situation: number): Batch | null {
    const batch = larder.choose(this.recipes, approach);
    this.forgetIfCrowded();
    this.choices.set(this.state, situation, batch?.number ?? BLOCKED);
    return batch;
  }

  /** The character goes on in a state that nobody else can reach. */
  private forgetIfCrowded(): void {
    if (this.afterLearning.size + this.choices.size < this.mostCells) return;
    this.afterLearning = new Grid();
    this.choices = new Grid();
    this.state = 1;
    this.states = 2;
  }
}
