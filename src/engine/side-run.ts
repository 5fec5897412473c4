import type { Data } from '../input/data.ts';
import type { Estimates } from '../tally/estimate.ts';
import { charge } from '../text/budget.ts';
import { estimatesOf } from './engine.ts';
import { mergeTotals, type Totals, workOn } from './job.ts';
import { Simulation } from './simulation.ts';

/** What compiling costs, in events: for any scenario, for each letter of its JSON, and for each event laid out. */
const COMPILING = { base: 12_000, letter: 12, event: 15 };

export const costToRead = (data: Data): number => COMPILING.base + COMPILING.letter * JSON.stringify(data).length;

/** Never one that was kept from before: what that had learnt already would make the count depend on the threads. */
export function compileAfresh(data: Data): Simulation {
  charge(costToRead(data));
  const simulation = new Simulation(data);
  charge(COMPILING.event * simulation.world.clock.eventsPerCharacter);
  return simulation;
}

/** A small run in this thread, every step of which is charged to a budget. */
export class SideRun {
  private readonly simulation: Simulation;
  private exacts: (number | undefined)[] = [];
  private totals?: Totals;

  constructor(data: Data) {
    this.simulation = compileAfresh(data);
  }

  get characters(): number {
    return this.simulation.settings.characters;
  }

  /** Whether all of these metrics have exact values. */
  solve(names: readonly string[]): boolean {
    this.exacts = this.simulation.solve();
    return this.simulation.measures.every(({ name }, at) => !names.includes(name) || this.exacts[at] !== undefined);
  }

  /** Lives more characters. They count only once they are kept. */
  live(first: number, count: number): Totals {
    charge(count * this.simulation.cost);
    return workOn([this.simulation], { first, count, isBrief: true });
  }

  keep(more: Totals): void {
    this.totals = this.totals ? mergeTotals(this.totals, more) : more;
  }

  get metrics(): Estimates {
    return estimatesOf(this.simulation.measures, this.exacts, this.totals);
  }
}
