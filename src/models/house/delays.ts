import type { Passage } from '../../language/passage.ts';
import type { Routine } from '../../language/running/machine.ts';
import { LIMITS } from '../../text/limits.ts';
import { YEAR } from '../../text/times.ts';
import { figure } from '../../text/wording.ts';
import type { Alarm, Clock } from '../../world/clock.ts';
import { DELAYED_RULES } from './phases.ts';
import type { Runner } from './runner.ts';

/** With no duration, nothing else stops a rule from going on for ever. */
export function checkYears(time: number, at: Passage): void {
  if (time > LIMITS.years * YEAR)
    at.fault(`This goes on past the limit of ${LIMITS.years} years. Give the scenario a "duration".`);
}

/** The rules that `after` has put on the clock. */
export class Delays {
  private readonly alarm: Alarm;
  /** Oldest first, which is their order within an instant. */
  private readonly waiting: { routine: Routine; member: number; time: number }[] = [];

  constructor(
    private readonly runner: Runner,
    private readonly clock: Clock,
  ) {
    this.alarm = clock.alarm(DELAYED_RULES, (_, index) => {
      const { routine, time, member } = this.waiting[index];
      runner.run(routine, time, member);
    });
  }

  begin(): void {
    if (this.waiting.length > 0) this.waiting.length = 0;
  }

  add(routine: Routine, seconds: number, at: Passage): boolean {
    const { clock, waiting } = this;
    const { now, member } = this.runner.machine;
    const time = now + seconds;
    if (time >= (clock.duration ?? Infinity)) return false;
    checkYears(time, at);
    if (waiting.length === LIMITS.eventsPerCharacter)
      at.fault(
        `"${routine.script.name}" is still being put on the clock at the limit of ${figure(waiting.length)} events a character.`,
      );
    // A hook can run later than its own date, and the clock cannot go back.
    clock.set(this.alarm, Math.max(time, clock.now), waiting.push({ routine, member, time }) - 1);
    return true;
  }
}
