import { compareRanks } from './basics.ts';

/** The order of things within one instant. */
const PHASES = [
  'rest',
  'income',
  'theft',
  'cures',
  'restocking',
  'batches ready',
  'brewing',
  'elixirs',
  'using',
  'cravings',
  'doses',
  'casts',
];

/** One list of all that is yet to happen, soonest first. */
export class Clock {
  now = 0;
  events = [];

  /** `turn` orders the events of one phase. It is a list of numbers, most often an entry's place and its occurrence. */
  at(time, phase, turn, action) {
    const rank = [time, PHASES.indexOf(phase), ...turn];
    const before = this.events.findLastIndex((event) => compareRanks(event.rank, rank) <= 0);
    this.events.splice(before + 1, 0, { time, rank, action });
  }
}
