import type { Dice, Stream } from '../dice/dice.ts';
import { hasRandomGaps, isFixed, type Timing } from './timing.ts';

/**
 * An event is one float: whole seconds, plus its slot as the fraction. Slots are numbered in the
 * order that holds within an instant, so sorting the floats sorts the events.
 */
export const SLOTS = 2 ** 18;

export interface Planned {
  readonly timing: Timing;
  readonly purpose: string;
  readonly end: number;
  readonly count: number;
  /** Its occurrences have the slots from here on. */
  firstSlot: number;
}

/** A schedule entry with the dice that move or drop its occurrences. */
class Wanderer {
  private readonly gaps: Stream;
  private readonly chances: Stream;
  private readonly jitters: Stream;

  constructor(
    private readonly planned: Planned,
    dice: Dice,
  ) {
    this.gaps = dice.stream(`${planned.purpose}.every`);
    this.chances = dice.stream(`${planned.purpose}.chance`);
    this.jitters = dice.stream(`${planned.purpose}.jitter`);
  }

  /** Writes each occurrence's event where `places` says, or Infinity if it does not happen. */
  layOut(events: Float64Array, places: Int32Array): void {
    const { timing, end, count, firstSlot } = this.planned;
    const { chance, jitter } = timing;
    const shortest = timing.every?.shortest ?? 0;
    const slack = (timing.every?.longest ?? 0) - shortest;
    const { gaps, chances, jitters } = this;
    let planned = timing.at;
    for (let occurrence = 0; occurrence < count; occurrence++) {
      const slot = firstSlot + occurrence;
      const happens = planned < end && (chance === 1 || chances.fraction(occurrence, 0) < chance);
      const time =
        jitter === 0 ? planned : planned - jitter + Math.floor(jitters.fraction(occurrence, 0) * (2 * jitter + 1));
      events[places[slot]] = happens ? Math.max(time, 0) + slot / SLOTS : Infinity;
      planned += slack === 0 ? shortest : shortest + Math.floor(gaps.fraction(occurrence, 0) * (slack + 1));
    }
  }
}

/** A character's planned events, in order and closed by Infinity. Laid out once if no dice move them. */
export class Agenda {
  private readonly usual: Float64Array;
  private readonly own: Float64Array;
  /** Where each slot's event usually falls, so that a character's own start out nearly sorted. */
  private readonly places: Int32Array;
  private readonly wanderers: Wanderer[];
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
    this.usual = Float64Array.from([...events.map(({ time, slot }) => time + slot / SLOTS), Infinity]);
    this.own = this.usual.slice();
    this.canHaveGaps = entries.some(({ timing }) => timing.chance < 1 || hasRandomGaps(timing));
    this.places = new Int32Array(slotCount);
    for (const [place, { slot }] of events.entries()) this.places[slot] = place;
    this.wanderers = entries.filter(({ timing }) => !isFixed(timing)).map((entry) => new Wanderer(entry, dice));
  }

  layOut(): Float64Array {
    if (this.wanderers.length === 0) return this.usual;
    this.own.set(this.usual);
    for (const wanderer of this.wanderers) wanderer.layOut(this.own, this.places);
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
