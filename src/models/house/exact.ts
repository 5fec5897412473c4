import { Effort, TooMuchWork } from '../../dice/effort.ts';
import { Possibilities } from '../../dice/possibilities.ts';
import type { Script } from '../../language/checking/program.ts';
import { snapped } from '../../language/comparing.ts';
import { EveryRoll } from '../../language/exact/every-roll.ts';
import { Explorer, type States } from '../../language/exact/explorer.ts';
import { Machine } from '../../language/running/machine.ts';
import { LIMITS } from '../../text/limits.ts';
import { describeProblem, InputError } from '../../text/problems.ts';
import { figure } from '../../text/wording.ts';
import { countBefore } from '../../world/timing.ts';
import { checkYears } from './delays.ts';
import { Interpreter } from './interpreter.ts';
import type { Entry, HouseProgram } from './program.ts';
import { ELAPSED_DAYS } from './vocabularies.ts';

/** About a second's work. */
const MOST_STEPS = 12_000_000;
/** An entry with no more occurrences than this is followed to its end, however little of the chance is left. */
const MOST_FOLLOWED_WHOLE = 1000;
/** If chances as small as those that were given up can move a mean by this share, it cannot be called exact. */
const [RARE, MOST_DOUBT] = [1e-12, 1e-9];

export interface Solution {
  /** What each slot of memory holds at the end of a life. */
  readonly odds: Map<number, Possibilities<number>>;
  readonly runs: Map<Script, number>;
  /** Above 0 for each branch and band that can be taken. */
  readonly reached: Float64Array;
  /** Whether some tiny chance was given up, so that what was not met may still be possible. */
  readonly isCutShort: boolean;
}

export const TOO_MANY_WAYS = 'there are too many ways for a life to go to count them all';

class Unsolvable extends Error {}

/** Follows every branch of every roll. Where it cannot, it gives the reason. `share` is of the usual bound on its work. */
export function solveHouse(program: HouseProgram, duration: number | undefined, share: number): Solution | string {
  try {
    return new Solver(program, duration, new Effort(MOST_STEPS * share)).solve();
  } catch (error) {
    if (error instanceof TooMuchWork) return TOO_MANY_WAYS;
    if (error instanceof Unsolvable) return error.message;
    if (!(error instanceof InputError)) throw error;
    return `a rare run of the dice meets a fault (${describeProblem(error.problems[0])})`;
  }
}

/** An entry, and how far through its occurrences the calculation is. */
interface Cursor {
  readonly entry: Entry;
  readonly until: ((occurrence: number) => boolean) | undefined;
  /** The slot that says whether `until` has ended it. */
  readonly endedAt: number;
  readonly count: number;
  done: number;
  time: number;
}

class Solver {
  private readonly machine: Machine;
  private readonly interpreter: Interpreter;
  private readonly explorer: Explorer;
  private readonly reached: Float64Array;
  /** The slot for the time of the last event, if an outcome needs it. */
  private readonly latestAt: number | undefined;

  constructor(
    private readonly program: HouseProgram,
    private readonly duration: number | undefined,
    effort: Effort,
  ) {
    const { names, entries, routines, arms, outcomes } = program;
    const needsLatest =
      duration === undefined && outcomes.some(({ formula }) => formula.script.mentions.has(ELAPSED_DAYS));
    const luck = new EveryRoll(effort);
    this.latestAt = needsLatest ? names.slots + entries.length : undefined;
    this.machine = new Machine(names.slots + entries.length + Number(needsLatest), routines);
    this.reached = new Float64Array(arms.length);
    this.interpreter = new Interpreter(program, this.machine, luck, { reached: this.reached, delay: () => false });
    this.explorer = new Explorer(this.machine, luck, effort, ({ script }) => script.mentions.has(ELAPSED_DAYS));
  }

  solve(): Solution {
    const { explorer } = this;
    const states = this.throughSchedule(this.started());
    const odds = new Map<number, Possibilities<number>>();
    for (const { variable } of this.program.tracks)
      odds.set(
        variable.slot,
        states.advance((state, chance, next) => next.add(snapped(state[variable.slot] ?? 0), chance)),
      );
    this.addOutcomes(states, odds);
    if (explorer.isCutShort && (states.total < 1 - MOST_DOUBT / 10 || [...odds.values()].some(restsOnRareValues)))
      throw new Unsolvable('an average depends on chances too small to follow, and may have no limit');
    const runs = new Map([...explorer.runs].map(([{ script }, count]) => [script, count]));
    return { odds, runs, reached: this.reached, isCutShort: explorer.isCutShort };
  }

  private started(): States {
    const { explorer, machine, interpreter } = this;
    const draws = this.program.names.numbers.flatMap(({ variable, spread }) =>
      variable.kind === 'stored' ? () => machine.memory.set([explorer.luck.draw(spread)], variable.slot) : [],
    );
    return [...draws, ...interpreter.starts].reduce((states, work) => explorer.after(states, work), explorer.start);
  }

  private throughSchedule(start: States): States {
    const cursors = this.program.entries.map((entry, index) => this.cursorOf(entry, index));
    let states = start;
    for (let events = 0; ; ) {
      const waiting = cursors.filter(({ done, count }) => done < count);
      if (waiting.length === 0) return states;
      const cursor = waiting.reduce((first, other) => (other.time < first.time ? other : first));
      const resting: States = new Possibilities();
      // Turns all come at once, so the states that have left the loop need not be carried through it.
      do {
        states = this.occur(cursor, states, resting);
        if (++events > LIMITS.eventsPerCharacter + cursors.length)
          throw new Unsolvable(`a life can pass the limit of ${figure(LIMITS.eventsPerCharacter)} events`);
      } while (cursor.entry.timing.every === undefined && cursor.done < cursor.count);
      for (const [state, chance] of resting) states.add(state, chance);
    }
  }

  private cursorOf(entry: Entry, index: number): Cursor {
    const { timing } = entry;
    const instants = countBefore(timing, this.duration ?? Infinity);
    return {
      entry,
      until: entry.until && this.interpreter.testOf(entry.until),
      endedAt: this.program.names.slots + index,
      count: timing.every || instants === 0 ? instants : (timing.times?.highest ?? (entry.until ? Infinity : 1)),
      done: 0,
      time: timing.at.shortest,
    };
  }

  /** Takes the states through an entry's next occurrence. Those for which it has ended go to `resting`. */
  private occur(cursor: Cursor, states: States, resting: States): States {
    const { explorer, machine, latestAt } = this;
    const { entry, until, endedAt, time } = cursor;
    const { memory } = machine;
    machine.now = time;
    cursor.done++;
    cursor.time += entry.timing.every?.shortest ?? 0;
    let going = states;
    if (until) {
      going = new Possibilities();
      const test = () => {
        if (memory[endedAt] === 0 && until(0)) memory[endedAt] = 1;
        return memory[endedAt] === 1;
      };
      explorer.each(states, test, (hasEnded, after, chance) => (hasEnded ? resting : going).add(after(), chance));
      if (going.size === 0 || (cursor.count > MOST_FOLLOWED_WHOLE && explorer.canDrop(going))) {
        cursor.done = cursor.count;
        return new Possibilities();
      }
    }
    if (entry.timing.chance === 0) return going;
    checkYears(time, entry.rule.text);
    if (latestAt !== undefined) going = explorer.after(going, () => memory.set([time], latestAt));
    return explorer.through(machine.routineOf(entry.rule), going);
  }

  /** An outcome stays in the state only if a later one uses it, or the states would multiply for nothing. */
  private addOutcomes(ended: States, odds: Solution['odds']): void {
    const { explorer, machine, latestAt, duration } = this;
    const { outcomes } = this.program;
    let states = ended;
    for (const [at, { variable }] of outcomes.entries()) {
      const isUsed = outcomes.some(({ formula }) => formula.script.mentions.has(variable));
      const [values, next] = [new Possibilities<number>(), new Possibilities() as States];
      const work = () => {
        machine.now = duration ?? (latestAt === undefined ? 0 : machine.memory[latestAt]);
        return this.interpreter.outcomes[at]();
      };
      explorer.each(states, work, (value, after, chance) => {
        values.add(value, chance);
        if (isUsed) next.add(after(), chance);
      });
      odds.set(variable.slot, values);
      if (isUsed) states = next;
    }
  }
}

/** The mean, without the noise that long sums of floats leave, or that is left where values cancel. */
export function meanOf(odds: Possibilities<number>): number {
  let [total, size] = [0, 0];
  for (const [value, chance] of odds) {
    total += value * chance;
    size += Math.abs(value) * chance;
  }
  return Math.abs(total) <= size * RARE ? 0 : total / odds.total;
}

/** A prize that doubles while a coin keeps landing heads has no mean, though every cut-off gives one. */
function restsOnRareValues(odds: Possibilities<number>): boolean {
  const doubt = MOST_DOUBT * Math.max(1, Math.abs(meanOf(odds)));
  return [...odds].some(([value, chance]) => chance < RARE && chance * Math.abs(value) > doubt);
}
