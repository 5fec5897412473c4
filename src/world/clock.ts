import type { Dice } from '../dice/dice.ts';
import { LIMITS, overLimit } from '../text/limits.ts';
import { sum } from '../text/numbers.ts';
import type { Path } from '../text/problems.ts';
import { YEAR } from '../text/times.ts';
import { figure } from '../text/wording.ts';
import { Agenda, eventAt, type Planned, SLOTS, slotOf, timeOf } from './agenda.ts';
import { Alarms } from './alarms.ts';
import { Periods } from './periods.ts';
import type { Remarks } from './remarks.ts';
import { countBefore, type Timing } from './timing.ts';

/** The order of things within one instant. */
const PHASES = ['market', 'cures', 'restocking', 'batches ready', 'brewing', 'using', 'doses', 'casts'] as const;
export type Phase = (typeof PHASES)[number];

/** `detail` is a planned event's occurrence, or the number that an alarm was set with. */
export type Action<Entry = undefined> = (time: number, detail: number, entry: Entry) => void;

export interface Plan {
  /** Where the entry is written. Its first key is the section. */
  path: Path;
  phase: Phase;
  /** For upkeep that goes on as long as something else does, and never lengthens the run. */
  until?: number;
  /** The events that each occurrence amounts to, for the limits. */
  weight?: number;
  /** How long after an occurrence its last consequence comes. */
  aftermath?: number;
}

/** Something that a life can set to happen later. */
export interface Alarm {
  firstSlot: number;
}

/** The name of an entry's dice. An `id` keeps them the same when entries before it come and go. */
export const purposeOf = (path: Path, { id }: Timing): string => [...path.slice(0, -1), id ?? path.at(-1)].join('.');

/** The one clock of all sections: planned events and alarms, in order of time, then phase, then writing. */
export class Clock {
  now = 0;
  /** The period that `now` is in. */
  period = 0;
  /** Known once every section has planned its schedule. */
  periods = new Periods(1);
  private readonly sources: {
    phase: Phase;
    action: Action<unknown>;
    entry: unknown;
    slots: Alarm & { count: number };
  }[] = [];
  private readonly planned: Planned[] = [];
  private readonly loads: { path: Path; events: number }[] = [];
  private readonly ends = new Map<unknown, number>();
  private readonly alarms = new Alarms();
  private agenda?: Agenda;
  private readonly slots: { action: Action<unknown>; entry: unknown; occurrence: number }[] = [];

  constructor(
    readonly duration: number | undefined,
    private readonly dice: Dice,
    private readonly remarks: Remarks,
  ) {}

  plan(timing: Timing, plan: Plan, action: Action): void {
    this.planEntry(timing, plan, action, undefined);
  }

  /**
   * As `plan`, for an action that a section's entries share. The engine compiles one shared function
   * for the very objects that it closes over, and that is much quicker than one function an entry.
   */
  planEntry<Entry>(
    timing: Timing,
    { path, phase, until, weight = 1, aftermath = 0 }: Plan,
    action: Action<Entry>,
    entry: Entry,
  ): void {
    const end = until ?? this.duration ?? Infinity;
    const count = countBefore(timing, end);
    if (timing.every === undefined && (timing.times ?? 1) > 1) {
      this.remarks.error([...path, 'times'], 'Repeats need "every", to say how far apart they are.');
    } else if (count === Infinity) {
      this.remarks.error(path, 'This repeats for ever. Give it "times", or give the scenario a "duration".');
    } else if (count > 0) {
      if (until === undefined)
        this.stretchTo(path, timing.at + (count - 1) * (timing.every?.longest ?? 0) + timing.jitter + aftermath);
      if (timing.chance === 0) return;
      const slots = { timing, purpose: purposeOf(path, timing), end, count, firstSlot: 0 };
      this.planned.push(slots);
      this.sources.push({ phase, action: action as Action<unknown>, entry, slots });
      this.expect(path, count * weight);
    } else if (until === undefined && timing.at >= end) {
      this.remarks.warn([...path, 'at'], 'This never happens: it comes after the end of the run.');
    }
  }

  alarm(phase: Phase, action: Action): Alarm {
    const slots = { firstSlot: 0, count: 1 };
    this.sources.push({ phase, action: action as Action<unknown>, entry: undefined, slots });
    return slots;
  }

  set(alarm: Alarm, time: number, detail: number): void {
    this.alarms.add(eventAt(time, alarm.firstSlot), detail);
  }

  /** Counts events that are not planned, such as cravings, toward the limits. */
  expect(path: Path, events: number): void {
    this.loads.push({ path, events });
  }

  get eventsPerCharacter(): number {
    return sum(this.loads.map(({ events }) => events));
  }

  /** If not, nothing may be laid out: there could be no end of it. */
  get isWithinLimits(): boolean {
    return this.eventsPerCharacter <= LIMITS.eventsPerCharacter && this.remarks.errors.length === 0;
  }

  /** The first instant after the run. With no duration, each section has its own, so that another cannot move it. */
  endOf(section?: string): number {
    return this.duration ?? (section ? (this.ends.get(section) ?? 1) : Math.max(1, ...this.ends.values()));
  }

  /** Call when the schedules are planned. Upkeep can still be added. */
  fixEnd(): void {
    this.periods = new Periods(
      this.endOf(),
      this.planned.reduce((most, { timing }) => Math.max(most, timing.every?.shortest ?? 0), 0),
    );
  }

  /** Call when everything is planned. */
  seal(): void {
    const slotCount = sum(this.sources.map(({ slots }) => slots.count));
    if (this.eventsPerCharacter > LIMITS.eventsPerCharacter || slotCount > SLOTS) {
      const { path, events } = this.loads.reduce((most, load) => (load.events > most.events ? load : most));
      const message = overLimit('Events per character', this.eventsPerCharacter, LIMITS.eventsPerCharacter);
      this.remarks.error(path, `${message} This entry makes ${figure(events)}: space them out, or shorten the run.`);
      return;
    }
    for (const { action, entry, slots } of this.sources.toSorted(
      (a, b) => PHASES.indexOf(a.phase) - PHASES.indexOf(b.phase),
    )) {
      slots.firstSlot = this.slots.length;
      for (let occurrence = 0; occurrence < slots.count; occurrence++) this.slots.push({ action, entry, occurrence });
    }
    this.agenda = new Agenda(this.planned, slotCount, this.dice);
  }

  /** Takes one character through all of its events. */
  run(): void {
    const { alarms, slots } = this;
    const planned = (this.agenda as Agenda).layOut();
    for (let at = 0; ; at++) {
      const event = planned[at];
      if (alarms.next < event) this.ringAlarmsBefore(event);
      if (event === Infinity) break;
      const time = timeOf(event);
      const { action, entry, occurrence } = slots[slotOf(event)];
      this.moveTo(time);
      action(time, occurrence, entry);
    }
    this.moveTo(0);
  }

  private ringAlarmsBefore(limit: number): void {
    const { alarms } = this;
    for (let event = alarms.next; event < limit; event = alarms.next) {
      this.moveTo(timeOf(event));
      this.slots[slotOf(event)].action(this.now, alarms.take(), undefined);
    }
  }

  private moveTo(time: number): void {
    this.now = time;
    this.period = this.periods.of(time);
  }

  private stretchTo(path: Path, last: number): void {
    if (this.duration === undefined && last > LIMITS.years * YEAR) {
      this.remarks.error(path, overLimit('Years in the run', last / YEAR, LIMITS.years));
    }
    this.ends.set(path[0], Math.max(this.ends.get(path[0]) ?? 1, last + 1));
  }
}
