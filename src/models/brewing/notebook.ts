import type { Batch } from './batch.ts';
import type { Formula } from './formula.ts';
import { Knowledge } from './knowledge.ts';
import type { Larder } from './larder.ts';
import type { Approach } from './schema.ts';

/** What one character knows of a formula, and the bottles of it on their shelf. */
export class Notebook {
  readonly knowledge: Knowledge;
  /** Rolls for minor deviations since a version was last written down. */
  tries = 0;
  /** Oldest first. A bottle keeps the label that it was brewed with. */
  private readonly shelf: Batch[] = [];
  private readonly shelfDoses: number[] = [];
  private oldest = 0;
  private shelved = 0;
  /** The ways of choosing that the schedule has for this formula. */
  private readonly policies: string[] = [];
  private policyCount = 0;

  constructor(readonly formula: Formula) {
    this.knowledge = new Knowledge(formula);
  }

  begin(): void {
    this.knowledge.begin();
    this.tries = this.oldest = this.shelved = 0;
  }

  /** A number for the way that an approach chooses. Ask for all of them before the first life. */
  policyOf({ strategy, goal }: Approach): number {
    const policy = `${strategy}, ${goal}`;
    if (!this.policies.includes(policy)) this.policyCount = this.policies.push(policy);
    return this.policies.indexOf(policy);
  }

  /** Null means that the batch is blocked. */
  choose(larder: Larder, approach: Approach, policy: number): Batch | null {
    return this.knowledge.choose(larder, approach, larder.id * this.policyCount + policy);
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
