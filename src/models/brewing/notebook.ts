import type { Batch } from './batch.ts';
import type { Formula, Recipe } from './formula.ts';
import type { Knowledge } from './larder.ts';

/** What one character knows of a formula, and the bottles of it on their shelf. */
export class Notebook implements Knowledge {
  readonly recipes: Recipe[];
  count = 1;
  /** Rolls for minor deviations since a version was last written down. */
  tries = 0;
  /** Oldest first. A bottle keeps the label that it was brewed with. */
  private readonly shelf: Batch[] = [];
  private readonly shelfDoses: number[] = [];
  private oldest = 0;
  private shelved = 0;

  constructor(readonly formula: Formula) {
    this.recipes = [formula.original];
  }

  begin(): void {
    this.count = 1;
    this.tries = this.oldest = this.shelved = 0;
  }

  knows(recipe: Recipe): boolean {
    for (let at = 0; at < this.count; at++) if (this.recipes[at] === recipe) return true;
    return false;
  }

  codify(recipe: Recipe): void {
    this.recipes[this.count++] = recipe;
    this.tries = 0;
  }

  get fewestComponents(): number {
    let fewest = Infinity;
    for (let at = 0; at < this.count; at++) fewest = Math.min(fewest, this.recipes[at].components.length);
    return fewest;
  }

  shelve(batch: Batch, doses: number): void {
    this.shelf[this.shelved] = batch;
    this.shelfDoses[this.shelved++] = doses;
  }

  get nextBottle(): Batch | undefined {
    return this.oldest < this.shelved ? this.shelf[this.oldest] : undefined;
  }

  emptyBottle(): void {
    if (--this.shelfDoses[this.oldest] === 0) this.oldest++;
  }

  get dosesOnShelf(): number {
    let doses = 0;
    for (let at = this.oldest; at < this.shelved; at++) doses += this.shelfDoses[at];
    return doses;
  }
}
