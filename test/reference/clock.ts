import { compareRanks } from './basics.ts';

/** The order of things within one instant. */
const PHASES = [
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
  'house rules',
  'delayed rules',
];

/** These go on by themselves, and a house rule counts only if it runs. */
const UPKEEP = ['income', 'theft', 'cures', 'restocking', 'house rules', 'delayed rules'];

/** One list of all that is yet to happen, soonest first. */
export class Clock {
  now = 0;
  events = [];

  /** `turn` orders the events of one phase. It is a list of numbers, most often an entry's place and its occurrence. */
  at(time, phase, turn, action) {
    const rank = [time, PHASES.indexOf(phase), ...turn];
    const before = this.events.findLastIndex((event) => compareRanks(event.rank, rank) <= 0);
    this.events.splice(before + 1, 0, { time, rank, action, isUpkeep: UPKEEP.includes(phase) });
  }
}
