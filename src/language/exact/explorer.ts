import type { Effort } from '../../dice/effort.ts';
import { Possibilities } from '../../dice/possibilities.ts';
import { LIMITS } from '../../text/limits.ts';
import { tidy } from '../../text/numbers.ts';
import type { Machine, Routine, Step } from '../running/machine.ts';
import type { EveryRoll } from './every-roll.ts';

/** A machine's memory, without its trailing zeros. Equal states are one object. */
export type State = readonly number[];
export type States = Possibilities<State>;

interface Move {
  readonly next: Step | undefined;
  readonly state: State;
  readonly chance: number;
}

/** A loop is followed until less than this much of the chance is left. */
export const NEGLIGIBLE = 1e-13;
/** Exploding dice leave a long tail of states, which are not worth following below this. */
const LEAST_KEPT = 1e-24;
/** What it costs to look a state up, and to keep a new one, in steps of an `Effort`. */
const STEPS_A_LOOK_UP = 4;
const STEPS_A_STATE = 12;

/** Takes every state through a rule, a statement at a time, and merges the equal ones after each. */
export class Explorer {
  /** How often each rule runs, on average. */
  readonly runs = new Map<Routine, number>();
  /** Whether some of the chance was given up. */
  private hasCutLoop = false;
  private readonly states = new Map<string, State>();
  private readonly knownMoves = new Map<Step, Map<State, Move[]>[]>();
  private readonly running: Routine[] = [];

  /** `readsClock` says which rules can do something else with the same state at another time. */
  constructor(
    private readonly machine: Machine,
    readonly luck: EveryRoll,
    private readonly effort: Effort,
    private readonly readsClock: (routine: Routine) => boolean,
  ) {}

  get isCutShort(): boolean {
    return this.hasCutLoop || this.luck.hasExploded;
  }

  get start(): States {
    return Possibilities.certain(this.saved(0));
  }

  /** Whether a loop that has these states left can be given up. */
  canDrop({ total, size }: States): boolean {
    this.hasCutLoop ||= size > 0 && total < NEGLIGIBLE;
    return total < NEGLIGIBLE;
  }

  /** Does some work outside any rule on every state, for every roll. `accept` gets the result and the state it left. */
  each<Result>(
    states: States,
    work: () => Result,
    accept: (result: Result, after: () => State, chance: number) => void,
  ) {
    const { stored } = this.machine;
    const after = () => this.saved(stored);
    for (const [state, chance] of states)
      this.luck.each(this.from(state, stored, work), (result, share) => accept(result, after, chance * share));
  }

  /** The states that some work outside any rule leads to. */
  after(states: States, work: () => void): States {
    const next: States = new Possibilities();
    this.each(states, work, (_, after, chance) => next.add(after(), chance));
    return next;
  }

  /** The states in which a run of the rule ends. Its `let`s are kept from `frame` on. */
  through(routine: Routine, states: States, frame = this.machine.stored): States {
    const { running } = this;
    if (states.size === 0 || (running.includes(routine) && this.canDrop(states))) return new Possibilities();
    if (running.length === LIMITS.nesting)
      routine.script.text.fault(`It can run inside itself past the limit of ${LIMITS.nesting} deep.`);
    running.push(routine);
    this.runs.set(routine, (this.runs.get(routine) ?? 0) + states.total);
    this.effort.spend(routine.steps.length + STEPS_A_STATE);
    const waiting = new Map([[routine.first, states]]);
    const arrive = (step: Step | undefined, state: State, chance: number) => {
      if (chance < LEAST_KEPT && this.luck.hasExploded) return;
      if (!waiting.has(step)) waiting.set(step, new Possibilities());
      waiting.get(step)?.add(state, chance);
    };
    for (const step of routine.steps) {
      const here = waiting.get(step);
      if (here === undefined) continue;
      if (step.calls) {
        const returned = this.through(step.calls, here, frame + routine.locals);
        for (const [state, chance] of returned) arrive(step.next, state, chance);
        continue;
      }
      const known = this.knownFor(routine, step, frame);
      for (const [state, chance] of here) {
        const moves = known.get(state) ?? this.movesFrom(state, routine, step, frame, known);
        this.effort.spend(1 + moves.length);
        for (const move of moves) arrive(move.next, move.state, chance * move.chance);
      }
    }
    running.pop();
    return waiting.get(undefined) ?? new Possibilities();
  }

  private knownFor(routine: Routine, step: Step, frame: number): Map<State, Move[]> {
    if (this.readsClock(routine)) return new Map();
    const byFrame = this.knownMoves.get(step) ?? [];
    this.knownMoves.set(step, byFrame);
    byFrame[frame] ??= new Map();
    return byFrame[frame];
  }

  private movesFrom(state: State, routine: Routine, step: Step, frame: number, known: Map<State, Move[]>): Move[] {
    const { machine } = this;
    const end = frame + routine.locals;
    const ends = new Map<Step | undefined, States>();
    machine.frame = frame;
    this.luck.each(
      this.from(state, end, () => step.run()),
      (next, chance) => {
        // A `let` that is not named again must not keep two states apart.
        const position = next?.position ?? Infinity;
        for (const { offset, lastUse } of routine.script.locals)
          if (lastUse < position) machine.memory[frame + offset] = 0;
        if (!ends.has(next)) ends.set(next, new Possibilities());
        ends.get(next)?.add(this.saved(end), chance);
      },
    );
    const moves = [...ends].flatMap(([next, states]) =>
      [...states].map(([state, chance]) => ({ next, state, chance })),
    );
    this.effort.spend(STEPS_A_STATE + moves.length);
    known.set(state, moves);
    return moves;
  }

  /** The work, done on a memory that is first put back to the state. */
  private from<Result>(state: State, end: number, work: () => Result): () => Result {
    const { memory } = this.machine;
    return () => {
      this.effort.spend(end / STEPS_A_STATE);
      for (let at = 0; at < end; at++) memory[at] = at < state.length ? state[at] : 0;
      return work();
    };
  }

  private saved(end: number): State {
    const { memory } = this.machine;
    let length = end;
    while (length > 0 && memory[length - 1] === 0) length--;
    let key = '';
    for (let at = 0; at < length; at++) key += `${tidy(memory[at])} `;
    const known = this.states.get(key);
    this.effort.spend(STEPS_A_LOOK_UP + key.length / STEPS_A_LOOK_UP + (known ? 0 : STEPS_A_STATE));
    if (known) return known;
    const state = Array.from(memory.subarray(0, length));
    this.states.set(key, state);
    return state;
  }
}
