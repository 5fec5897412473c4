import type { Data } from '../input/data.ts';
import type { Estimates } from '../tally/estimate.ts';
import { charge } from '../text/budget.ts';
import { estimatesOf } from './engine.ts';
import { mergeTotals, type Totals, workOn } from './job.ts';
import { Population } from './population.ts';

/** What compiling costs, in events: for any scenario, for each letter of its JSON, and for each event laid out. */
const COMPILING = { base: 12_000, letter: 12, event: 15 };

export const costToRead = (data: Data): number => COMPILING.base + COMPILING.letter * JSON.stringify(data).length;

/** Never one that was kept from before: what that had learnt already would make the count depend on the threads. */
export function compileAfresh(data: Data): Population {
  charge(costToRead(data));
  const population = new Population(data);
  for (const { world } of population.simulations) charge(COMPILING.event * world.clock.eventsPerCharacter);
  return population;
}

/** A small run in this thread, every step of which is charged to a budget. */
export class SideRun {
  private readonly population: Population;
  private exacts: (number | undefined)[] = [];
  private totals?: Totals;

  constructor(data: Data) {
    this.population = compileAfresh(data);
  }

  get characters(): number {
    return this.population.settings.characters;
  }

  /** Whether all of these metrics have exact values. */
  solve(names: readonly string[]): boolean {
    this.exacts = this.population.solve();
    return this.population.measures.every(({ name }, at) => !names.includes(name) || this.exacts[at] !== undefined);
  }

  /** Lives more characters. They count only once they are kept. */
  live(first: number, count: number): Totals {
    charge(count * this.population.cost);
    return workOn([this.population], { first, count, isBrief: true });
  }

  keep(more: Totals): void {
    this.totals = this.totals ? mergeTotals(this.totals, more) : more;
  }

  get metrics(): Estimates {
    return estimatesOf(this.population, this.exacts, this.totals?.tallies[0]);
  }
}
