import type { Routine } from '../../language/running/machine.ts';
import type { Alarm } from '../../world/clock.ts';
import type { Action } from '../../world/event.ts';
import { TimingDice } from '../../world/random-timing.ts';
import { countBefore } from '../../world/timing.ts';
import type { World } from '../../world/world.ts';
import { checkYears } from './delays.ts';
import type { Interpreter } from './interpreter.ts';
import { HOUSE_ENTRIES } from './phases.ts';
import type { Entry } from './program.ts';
import { isTurns } from './review.ts';
import type { Runner } from './runner.ts';

/** Puts the entries on the clock. Each that it returns must be told when a life begins. */
export function planSchedule(entries: Entry[], interpreter: Interpreter, runner: Runner, world: World): Repeats[] {
  const { clock } = world;
  const runOnce: Action<Routine> = (time, _, routine) => runner.run(routine, time, 0);
  return entries.flatMap((entry) => {
    const { path, timing, until, subject } = entry;
    const plan = { path, phase: HOUSE_ENTRIES };
    const routine = runner.machine.routineOf(entry.rule);
    if (until === undefined && subject === undefined && !isTurns(entry)) {
      clock.planEntry(timing, plan, runOnce, routine);
      return [];
    }
    return new Repeats(entry, routine, until && interpreter.testOf(until), runner, world);
  });
}

/** An entry that decides as it goes whether there is more: it has turns, an `until`, or a run for each member. */
export class Repeats {
  private readonly timingDice: TimingDice;
  private readonly alarm: Alarm;
  /** By member: whether `until` has ended it. */
  private readonly hasEnded: Uint8Array;
  private readonly end: number;
  private going = 0;
  private due = 0;
  private count: number | undefined = undefined;

  constructor(
    private readonly entry: Entry,
    private readonly routine: Routine,
    private readonly until: ((occurrence: number) => boolean) | undefined,
    private readonly runner: Runner,
    private readonly world: World,
  ) {
    const { clock, dice } = world;
    const { path, timing, subject } = entry;
    const purpose = clock.purposeOf(path, timing);
    this.timingDice = new TimingDice(timing, purpose, dice, clock.tellerOf(path));
    this.hasEnded = new Uint8Array(subject?.members.length ?? 1);
    this.end = clock.duration ?? Infinity;
    this.alarm = clock.alarm(HOUSE_ENTRIES, (time, occurrence) =>
      timing.every ? this.recur(time, occurrence) : this.takeTurns(time),
    );
    const instants = timing.every ? timing : { ...timing, times: undefined };
    if (until && countBefore(instants, this.end) === Infinity) return;
    // An `until` may end it long before its count is reached, so that is no reason to refuse it.
    const weight = until ? 0 : this.hasEnded.length * (timing.every ? 1 : (timing.times?.highest ?? 1));
    clock.reserve(instants, { path, phase: HOUSE_ENTRIES, weight });
  }

  begin(): void {
    this.hasEnded.fill(0);
    this.going = this.hasEnded.length;
    this.due = this.timingDice.start();
    this.count = this.timingDice.count();
    this.expect(0);
  }

  private expect(occurrence: number): void {
    const { due } = this;
    const { clock } = this.world;
    if (due >= this.end || this.going === 0 || occurrence >= (this.count ?? Infinity)) return;
    const time = this.entry.timing.jitter > 0 ? this.timingDice.shaken(due, occurrence) : due;
    clock.set(this.alarm, Math.max(clock.now, time), occurrence);
  }

  private recur(time: number, occurrence: number): void {
    for (let member = 0; member < this.hasEnded.length; member++) this.occur(time, occurrence, member);
    this.due += this.timingDice.gapAfter(occurrence);
    this.expect(occurrence + 1);
  }

  private takeTurns(time: number): void {
    const turns = this.count ?? (this.until ? Infinity : 1);
    for (let turn = 0; turn < turns && this.going > 0; turn++)
      for (let member = 0; member < this.hasEnded.length; member++) this.occur(time, turn, member);
  }

  private occur(time: number, occurrence: number, member: number): void {
    if (this.hasEnded[member] === 1) return;
    const { runner, routine, until } = this;
    const { machine } = runner;
    const { chance } = this.entry.timing;
    machine.now = time;
    machine.member = member;
    if (until?.(occurrence * this.hasEnded.length + member)) {
      this.hasEnded[member] = 1;
      this.going--;
      return;
    }
    checkYears(time, routine.script.text);
    if (chance === 1 || this.timingDice.happens(occurrence)) runner.run(routine, time, member);
    else machine.count(routine);
  }
}
