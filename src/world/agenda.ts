import type { Dice, Stream } from '../dice/dice.ts';
import { hasRandomGaps, type Timing } from './timing.ts';

/**
 * An event is one float: whole seconds, plus its slot as the fraction. Slots are numbered in the
 * order that holds within an instant, so sorting the floats sorts the events.
 */
export const SLOTS = 2 ** 18;
export const eventAt = (time: number, slot: number): number => time + slot / SLOTS;
export const timeOf = (event: number): number => Math.floor(event);
export const slotOf = (event: number): number => ((event - timeOf(event)) * SLOTS) | 0;

export interface Planned {
  readonly timing: Timing;
  readonly purpose: string;
  readonly end: number;
  readonly count: number;
  /** Its occurrences have the slots from here on. */
  firstSlot: number;
}

/** Changes a character's events from the usual. One that does not happen becomes Infinity. */
interface Whim {
  apply(events: Float64Array): void;
}

/** Each whim has `places`: where its entry's occurrences are among the usual events. */
class RandomGaps implements Whim {
  constructor(
    private readonly planned: Planned,
    private readonly places: Int32Array,
    private readonly dice: Stream,
  ) {}

  apply(events: Float64Array): void {
    const { places, dice } = this;
    const { timing, end, firstSlot } = this.planned;
    const { shortest = 0, longest = 0 } = timing.every ?? {};
    for (let occurrence = 0, time = timing.at; occurrence < places.length; occurrence++) {
      events[places[occurrence]] = time < end ? eventAt(time, firstSlot + occurrence) : Infinity;
      time += shortest + Math.floor(dice.fraction(occurrence, 0) * (longest - shortest + 1));
    }
  }
}

class Chance implements Whim {
  constructor(
    private readonly chance: number,
    private readonly places: Int32Array,
    private readonly dice: Stream,
  ) {}

  apply(events: Float64Array): void {
    const { chance, places, dice } = this;
    for (let occurrence = 0; occurrence < places.length; occurrence++)
      if (dice.fraction(occurrence, 0) >= chance) events[places[occurrence]] = Infinity;
  }
}

class Jitter implements Whim {
  constructor(
    private readonly most: number,
    private readonly places: Int32Array,
    private readonly dice: Stream,
  ) {}

  apply(events: Float64Array): void {
    const { most, places, dice } = this;
    const span = 2 * most + 1;
    for (let occurrence = 0; occurrence < places.length; occurrence++) {
      const place = places[occurrence];
      const moved = events[place] - most + Math.floor(dice.fraction(occurrence, 0) * span);
      events[place] = moved < 0 ? eventAt(0, slotOf(moved)) : moved;
    }
  }
}

function whimsOf(planned: Planned, places: Int32Array, dice: Dice): Whim[] {
  const { timing, purpose } = planned;
  return [
    hasRandomGaps(timing) && new RandomGaps(planned, places, dice.stream(`${purpose}.every`)),
    timing.chance < 1 && new Chance(timing.chance, places, dice.stream(`${purpose}.chance`)),
    timing.jitter > 0 && new Jitter(timing.jitter, places, dice.stream(`${purpose}.jitter`)),
  ].filter((whim) => whim !== false);
}

/** A character's planned events, in order and closed by Infinity. Laid out once if no dice move them. */
export class Agenda {
  private readonly usual: Float64Array;
  private readonly own: Float64Array;
  private readonly whims: Whim[];
  private readonly canHaveGaps: boolean;

  constructor(entries: readonly Planned[], slotCount: number, dice: Dice) {
    const events = entries.flatMap(({ timing, count, firstSlot }) => {
      const { shortest = 0, longest = 0 } = timing.every ?? {};
      const gap = hasRandomGaps(timing) ? Math.floor((shortest + longest) / 2) : shortest;
      return Array.from({ length: count }, (_, occurrence) => ({
        time: timing.at + occurrence * gap,
        slot: firstSlot + occurrence,
      }));
    });
    events.sort((a, b) => a.time - b.time || a.slot - b.slot);
    this.usual = Float64Array.from([...events.map(({ time, slot }) => eventAt(time, slot)), Infinity]);
    this.own = this.usual.slice();
    this.canHaveGaps = entries.some(({ timing }) => timing.chance < 1 || hasRandomGaps(timing));
    // Each event starts in its usual place, so that a character's own are nearly sorted.
    const places = new Int32Array(slotCount);
    for (const [place, { slot }] of events.entries()) places[slot] = place;
    this.whims = entries.flatMap((entry) =>
      whimsOf(entry, places.subarray(entry.firstSlot, entry.firstSlot + entry.count), dice),
    );
  }

  layOut(): Float64Array {
    if (this.whims.length === 0) return this.usual;
    this.own.set(this.usual);
    for (const whim of this.whims) whim.apply(this.own);
    if (this.canHaveGaps) closeGaps(this.own);
    sortNearlySorted(this.own);
    return this.own;
  }
}

/** Insertion sort, which is quickest here; it hands over to the general sort if events have moved far. */
function sortNearlySorted(events: Float64Array): void {
  let movesLeft = 24 * events.length;
  let latest = events[0];
  for (let at = 1; at < events.length; at++) {
    const event = events[at];
    if (event >= latest) {
      latest = event;
      continue;
    }
    let place = at;
    for (; place > 0 && events[place - 1] > event; place--) events[place] = events[place - 1];
    events[place] = event;
    movesLeft -= at - place;
    if (movesLeft < 0) {
      events.sort();
      return;
    }
  }
}

/** Moves the events that do not happen to the end. */
function closeGaps(events: Float64Array): void {
  let kept = 0;
  for (let at = 0; at < events.length; at++) if (events[at] !== Infinity) events[kept++] = events[at];
  events.fill(Infinity, kept);
}
