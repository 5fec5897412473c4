import { Clock } from './clock.ts';

/** Everything that can change in a life. Rules read these fields afresh each time, so anything may change them. */
export class Character {
  /** `fatigue`, `skill` and `energy` are the character's own, before any addiction's loss. */
  fatigue = 0;
  int = 0;
  spirit = Infinity;
  skill = 0;
  energy = 0;
  purse = Infinity;

  /** The doses that have closed, the takings of the open mix, and by substance the date of its last dose. */
  doses = [];
  mix = [];
  lastDose = new Map();
  /** Each is a span of time, with `until` at Infinity while it lasts. */
  addictions = [];
  withdrawals = [];
  /** By substance, how many gaps between cravings have been drawn. */
  cravingGaps = new Map();

  /** By formula: the versions known and the bottles on the shelf, both oldest first. */
  known = new Map();
  shelf = new Map();

  /** By spell, how far its skill is from `skill`. */
  skillWith = new Map();
  fullEnergy = 0;
  /** When the next point of energy comes back, if any is owed. */
  nextEnergyAt = undefined;
  restockTimes = [];
  fastReady = 0;
  alchemySkill = 0;

  /** Each is a good, with a `quantity` of it in hand and the quantity that is `full`. */
  pantry = [];
  kit = [];
  poundSeconds = 0;

  /** Each shortage with the spans for which it is felt, and all that this character has bought. */
  shortages = [];
  purchases = [];

  clock = new Clock();
  /** By the simulator's names for its metrics. */
  totals = {};
  /** The turns of the rules that this life took, so that a test can tell whether its scenarios reach them. */
  notes = new Set();

  constructor(scenario, dice) {
    this.scenario = scenario;
    this.settings = scenario.settings;
    this.dice = dice;
  }

  count(metric, amount = 1) {
    this.totals[metric] = (this.totals[metric] ?? 0) + amount;
  }

  note(turn) {
    this.notes.add(turn);
  }

  /** An attribute, drawn once. */
  draw(purpose, spread) {
    return this.dice(purpose).roll(spread, 0, 0);
  }

  /** A length of time, which dice may decide. */
  drawTime(purpose, time, occurrence, subDraw = 0) {
    return time.at(this.dice(purpose).fraction(occurrence, subDraw));
  }
}
