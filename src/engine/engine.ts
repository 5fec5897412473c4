import type { Data } from '../input/data.ts';
import { type Estimate, type Estimates, estimateOf, meanEstimate } from '../tally/estimate.ts';
import type { Measure } from '../tally/measure.ts';
import { LIMITS, overLimit } from '../text/limits.ts';
import { sum, tidy } from '../text/numbers.ts';
import { InputError } from '../text/problems.ts';
import { type Executor, inProcess, type Task, workInOrder } from './executor.ts';
import { chunksOf, type Job, mergeTotals, simulationsFor, type Totals } from './job.ts';
import { RunFault } from './run-fault.ts';
import type { Simulation } from './simulation.ts';

export interface EngineOptions {
  executor?: Executor;
  /** Run a job that is over the limit of work. */
  force?: boolean;
  /** Called as a task goes on, with the share of it that is done. */
  onProgress?: (share: number) => void;
}

/** The means of one scenario. */
export interface Reading {
  measures: Measure[];
  metrics: Estimates;
}

export interface ReadOptions {
  /** Skip the simulation wherever these metrics are all exact. The reading then holds exact values alone. */
  onlyFor?: readonly string[];
  /** Runs a step for one scenario, so that the caller can say which one an error is about. */
  guard?: <T>(index: number, step: () => T) => T;
}

/** The scenarios of one reading share the work that this many exact calculations could do, but each gets a little. */
const WHOLE_SOLUTIONS = 10;
const LEAST_SHARE = 0.002;

/** Runs scenarios in chunks, through an executor. */
export class Engine {
  constructor(private readonly options: EngineOptions = {}) {}

  /** The same engine with no word of progress, for many small tasks. */
  get quiet(): Engine {
    return new Engine({ ...this.options, onProgress: undefined });
  }

  refuseIfTooMuch(work: number): void {
    if (work <= LIMITS.work || this.options.force) return;
    throw new InputError(
      `${overLimit('Characters × events × points', work, LIMITS.work)} Use fewer characters or points, or add --force.`,
    );
  }

  /** Runs a base and its variants on the same dice. `goesOn` sees the totals after each chunk, and can stop the run. */
  async run(
    scenarios: Data[],
    characters: number,
    goesOn: (totals: Totals) => boolean = () => true,
    isBrief = false,
  ): Promise<Totals> {
    const texts = scenarios.map((data) => JSON.stringify(data));
    const simulations = simulationsFor(texts);
    const task = {
      events: characters * sum(simulations.map(({ work }) => work)),
      isOneLoop: simulations.every(({ world }) => world.clock.isOneLoop),
    };
    this.refuseIfTooMuch(task.events);
    let totals: Totals | undefined;
    await this.work(jobsFor(texts, characters, isBrief), task, (chunk, { first, count }) => {
      totals = totals ? mergeTotals(totals, chunk) : chunk;
      this.options.onProgress?.((first + count) / characters);
      return goesOn(totals);
    });
    return totals as Totals;
  }

  /** The means of many scenarios. All are compiled, and so checked, before any is run. */
  async read(scenarios: Data[], { onlyFor, guard = (_, step) => step() }: ReadOptions = {}): Promise<Reading[]> {
    const task = { events: 0, isOneLoop: true };
    let share = Math.min(1, WHOLE_SOLUTIONS / scenarios.length);
    const plans = scenarios.map((data, index) => {
      const [simulation] = guard(index, () => simulationsFor([JSON.stringify(data)]));
      const { measures, settings } = simulation;
      const exacts = simulation.solve(Math.max(LEAST_SHARE, share));
      // The next point is most likely too large as well.
      if (simulation.isTooLargeToSolve) share /= 4;
      const isExact = onlyFor?.every(
        (name) => exacts[measures.findIndex((measure) => measure.name === name)] !== undefined,
      );
      if (!isExact) task.events += settings.characters * simulation.work;
      task.isOneLoop &&= simulation.world.clock.isOneLoop;
      // Judged on the points so far, so that a job far over the limit is refused at once.
      if (index === 0 || index === scenarios.length - 1)
        this.refuseIfTooMuch((task.events * scenarios.length) / (index + 1));
      return {
        data,
        measures,
        exacts,
        characters: isExact ? 0 : settings.characters,
        totals: undefined as Totals | undefined,
      };
    });
    const simulated = plans.filter(({ characters }) => characters > 0);
    const jobs = (function* () {
      for (const { data, characters } of simulated) yield* jobsFor([JSON.stringify(data)], characters, true);
    })();
    let done = 0;
    await this.work(jobs, task, (chunk, { first, count }) => {
      const plan = simulated[done];
      plan.totals = plan.totals ? mergeTotals(plan.totals, chunk) : chunk;
      this.options.onProgress?.((done + (first + count) / plan.characters) / simulated.length);
      if (first + count === plan.characters) done++;
      return true;
    });
    return plans.map(({ measures, exacts, totals }) => ({ measures, metrics: estimatesOf(measures, exacts, totals) }));
  }

  private work(jobs: Iterator<Job>, task: Task, accept: (totals: Totals, job: Job) => boolean): Promise<void> {
    return workInOrder(jobs, (this.options.executor ?? inProcess)(task), (totals, job) => {
      if (totals.fault) throw new RunFault(totals.fault);
      return accept(totals, job);
    });
  }
}

function* jobsFor(scenarios: string[], characters: number, isBrief: boolean): Generator<Job> {
  for (const [first, count] of chunksOf(characters)) yield { scenarios, first, count, isBrief };
}

/** With no totals, only the metrics that have exact values. */
export function estimatesOf(measures: Measure[], exacts: (number | undefined)[], totals?: Totals): Estimates {
  return Object.fromEntries(
    measures.flatMap((measure, at): [string, Estimate][] => {
      const exact = exacts[at];
      if (totals) return [[measure.name, estimateOf(measure, totals.tallies[0].moments[at], exact)]];
      return exact === undefined
        ? []
        : [[measure.name, { mean: tidy(exact), low: null, high: null, exact: tidy(exact) }]];
    }),
  );
}

export function metricsOf(simulation: Simulation, totals: Totals, at: number): Estimates {
  const exacts = simulation.solve();
  return Object.fromEntries(
    simulation.measures.map((measure, index) => [
      measure.name,
      estimateOf(measure, totals.tallies[at].moments[index], exacts[index]),
    ]),
  );
}

/** Variant minus base, with the interval that comes of pairing them. A metric that the base lacks is 0 there. */
export function differencesOf(simulations: Simulation[], totals: Totals, at: number): Estimates {
  const [before, after] = [metricsOf(simulations[0], totals, 0), metricsOf(simulations[at], totals, at)];
  return Object.fromEntries(
    simulations[at].measures.map(({ name }, index) => {
      const sampled = meanEstimate(totals.differences[at - 1][index], -Infinity);
      const [from, to] = [before[name]?.exact, after[name].exact];
      return [
        name,
        from === undefined || to === undefined
          ? sampled
          : { ...sampled, exact: tidy(Math.round((to - from) * 1e12) / 1e12) },
      ];
    }),
  );
}
