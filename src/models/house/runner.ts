import type { Machine, Routine } from '../../language/running/machine.ts';
import type { Timeline } from './timeline.ts';

/** Runs the rules that the clock or an event sets off, as opposed to those that another rule does. */
export class Runner {
  /** When this character last ran one. */
  latest = 0;

  constructor(
    readonly machine: Machine,
    private readonly timeline: Timeline,
  ) {}

  run(routine: Routine, time: number, member: number): void {
    const { machine } = this;
    this.timeline.before(time);
    if (time > this.latest) this.latest = time;
    machine.now = time;
    machine.member = member;
    machine.run(routine);
  }

  /** An event can come in the middle of a rule, which must then go on as it was. */
  interrupt(routine: Routine, time: number, member: number): void {
    const { machine } = this;
    const { now, member: inHand } = machine;
    machine.narrator?.flush();
    this.run(routine, time, member);
    machine.now = now;
    machine.member = inHand;
  }
}
