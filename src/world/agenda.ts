import type { Dice } from '../dice/dice.ts';
import { type Action, byTurn, Event } from './event.ts';
import type { Periods } from './periods.ts';
import { isFixed, type Timing } from './timing.ts';
import { Whim } from './whim.ts';

/** What events come from: an entry of a schedule, or an alarm. */
export interface Source {
  readonly action: Action<unknown>;
  readonly entry: unknown;
  /** Its turn within an instant. */
  rank: number;
}

export interface Planned {
  readonly source: Source;
  readonly timing: Timing;
  readonly purpose: string;
  readonly end: number;
  readonly count: number;
}

const MOST_MOVES_AN_EVENT = 24;

/** A character's planned events, in order. They are laid out once if no dice move them. */
export class Agenda {
  readonly inOrder: Event[];
  private readonly byEntry: readonly Event[];
  private readonly whims: Whim[] = [];

  constructor(entries: readonly Planned[], periods: Periods, dice: Dice) {
    this.byEntry = entries.flatMap(({ source: { action, entry, rank }, timing, purpose, end, count }) => {
      const gap = timing.every?.shortest ?? 0;
      const events: Event[] = [];
      for (let at = 0; at < count; at++) events.push(new Event(action, entry, rank, at, timing.at + at * gap));
      if (isFixed(timing)) for (const event of events) event.period = periods.of(event.time);
      else this.whims.push(new Whim(events, timing, end, purpose, dice));
      return events;
    });
    this.inOrder = this.byEntry.toSorted(byTurn);
  }

  layOut(): void {
    const { whims } = this;
    for (let at = 0; at < whims.length; at++) whims[at].apply();
    if (whims.length > 0) this.sort();
  }

  /** The last character's order is nearly right, so insertion is quickest, unless events have moved far. */
  private sort(): void {
    const events = this.inOrder;
    let moves = 0;
    for (let at = 0, latest = -1; at < events.length; at++) {
      const event = events[at];
      if (event.time > latest) {
        latest = event.time;
        continue;
      }
      let place = at;
      for (; place > 0 && byTurn(events[place - 1], event) > 0; place--) events[place] = events[place - 1];
      events[place] = event;
      moves += at - place;
      if (moves > MOST_MOVES_AN_EVENT * events.length) {
        this.sortAfresh();
        return;
      }
    }
  }

  private sortAfresh(): void {
    for (const [at, event] of this.byEntry.toSorted(byTurn).entries()) this.inOrder[at] = event;
  }
}
