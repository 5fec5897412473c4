import { LIMITS } from '../../text/limits.ts';
import { figure, list } from '../../text/wording.ts';
import type { Script } from '../checking/program.ts';
import type { Deed } from '../loans.ts';
import type { RuleNarrator } from './narrator.ts';

/** One statement, ready to run. Statements only ever lead further down their rule. */
export interface Step {
  /** Where it starts in its rule's text. */
  readonly position: number;
  /** The statement after it. */
  readonly next: Step | undefined;
  /** For a `do`. */
  readonly calls?: Routine;
  /** Does it, and gives the statement that comes next, which may be inside it. */
  run(): Step | undefined;
}

/** A rule, ready to run. */
export class Routine {
  first: Step | undefined = undefined;
  /** In the order written. */
  readonly steps: Step[] = [];
  /** How often it has run for this character. */
  runs = 0;
  readonly locals: number;

  constructor(readonly script: Script) {
    this.locals = script.locals.length;
  }
}

/** So that a loop of very long rules also meets its limit within a second or two. */
const MOST_STEPS = 1e8;

/** What one character's rules work on: their values, and where the run has got to. */
export class Machine {
  /** The stored values, and after them the `let`s of each rule that is running. */
  readonly memory: Float64Array;
  readonly routines: Map<Script, Routine>;
  /** Where the running rule's `let`s start, and which run of it this is. */
  frame: number;
  occurrence = 0;
  /** The member in hand, and the clock in seconds. */
  member = 0;
  now = 0;
  private readonly inOrder: Routine[];
  private free: number;
  private events = 0;
  private depth = 0;
  private readonly running: Routine[] = [];
  private readonly waiting: { deed: Deed; luck: number }[] = [];
  private readonly mostEvents: number;

  constructor(
    readonly stored: number,
    rules: readonly Script[],
    readonly narrator?: RuleNarrator,
  ) {
    const most = (sizeOf: (rule: Script) => number) => rules.reduce((size, rule) => Math.max(size, sizeOf(rule)), 1);
    this.memory = new Float64Array(stored + LIMITS.nesting * most(({ locals }) => locals.length));
    this.routines = new Map(rules.map((rule) => [rule, new Routine(rule)]));
    this.inOrder = [...this.routines.values()];
    this.frame = this.free = stored;
    this.mostEvents = Math.min(LIMITS.eventsPerCharacter, Math.floor(MOST_STEPS / most(({ cost }) => cost)));
  }

  /** How many rules this character has run. */
  get work(): number {
    return this.events;
  }

  routineOf(rule: Script): Routine {
    return this.routines.get(rule) as Routine;
  }

  /** Also clears up after a life that ended in a fault. */
  begin(): void {
    this.frame = this.free = this.stored;
    this.events = this.depth = this.now = this.member = 0;
    if (this.waiting.length > 0) this.waiting.length = 0;
    for (let at = 0; at < this.inOrder.length; at++) this.inOrder[at].runs = 0;
  }

  run(routine: Routine): void {
    const { frame, free, occurrence, depth, narrator, waiting } = this;
    this.count(routine);
    if (depth === LIMITS.nesting) this.failForDepth(routine);
    this.running[depth] = routine;
    this.depth = depth + 1;
    this.occurrence = routine.runs++;
    this.frame = free;
    this.free = free + routine.locals;
    const earlier = waiting.length;
    narrator?.begin(routine.script.name);
    for (let step = routine.first; step !== undefined; ) step = step.run();
    narrator?.end();
    if (waiting.length > earlier) for (const { deed, luck } of waiting.splice(earlier)) deed(this.now, luck);
    this.frame = frame;
    this.free = free;
    this.occurrence = occurrence;
    this.depth = depth;
  }

  /** Puts a deed off until the running rule ends. */
  afterRule(deed: Deed, luck: number): void {
    this.waiting.push({ deed, luck });
  }

  /** Counts an event toward the limit: a run of the rule, or a turn at which it might have run. */
  count(routine: Routine): void {
    if (++this.events > this.mostEvents) this.failForEvents(routine);
  }

  private failForEvents(last: Routine): never {
    const busy = this.inOrder.filter(({ runs }) => runs > this.mostEvents / 20);
    const [busiest = last] = busy.sort((a, b) => b.runs - a.runs);
    const names = namesOf(busy.length > 0 ? busy : [last]);
    return busiest.script.text.fault(
      `${names} still going at the limit of ${figure(this.mostEvents)} events a character. Check that the loop can end.`,
    );
  }

  private failForDepth(next: Routine): never {
    const repeated = this.running.filter((routine, at) => this.running.indexOf(routine) < at);
    return next.script.text.fault(
      `${namesOf([...repeated, next])} set off again and again, past the limit of ${LIMITS.nesting} rules inside one another. For a long loop, use "until" in the schedule.`,
    );
  }
}

function namesOf(routines: Routine[]): string {
  const names = [...new Set(routines.map(({ script }) => `"${script.name}"`))];
  return `${list(names)} ${names.length > 1 ? 'are' : 'is'}`;
}
