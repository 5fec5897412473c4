import { countUpTo } from '../../dice/spread.ts';
import type { Blend } from './blend.ts';
import type { AddictionRules, Substance } from './rules.ts';

/** The dates on which one blend was taken. */
class BlendLog {
  readonly dates: number[] = [];
  /** 0 while the log is not among the recent ones. */
  count = 0;
  /** The oldest dose that a dose of this same blend can still see. It only moves forward. */
  oldestSeen = 0;
  lastDate = 0;

  constructor(public blend: Blend) {}

  /** How many doses are younger than the window of `dose`, taken on `date`. */
  countSeenBy(dose: Blend, date: number): number {
    const expired = date - dose.window;
    if (dose !== this.blend) return this.count - countUpTo(this.dates, expired, this.count);
    let oldest = this.oldestSeen;
    while (oldest < this.count && this.dates[oldest] <= expired) oldest++;
    this.oldestSeen = oldest;
    return this.count - oldest;
  }
}

/**
 * The doses taken so far, and the two terms that depend on them. They are filed by blend, so the
 * cost of a dose follows the number of blends in recent use, however many doses a window holds.
 */
export class DoseHistory {
  /** The results of the last `lookBack`. */
  alikeLevels = 0;
  otherDrugs = 0;
  private readonly logs: BlendLog[] = [];
  private readonly recent: BlendLog[] = [];
  private readonly countsEach: boolean;

  constructor(
    private readonly longestWindow: number,
    rules: AddictionRules,
  ) {
    this.countsEach = rules.others_count === 'each';
  }

  clear(): void {
    for (let log = this.recent.pop(); log !== undefined; log = this.recent.pop()) log.count = 0;
  }

  /** Doses must be recorded in order of date. */
  record(blend: Blend, date: number): void {
    const known = this.logs[blend.id];
    const log = known !== undefined && known.count > 0 ? known : this.open(blend);
    log.dates[log.count++] = log.lastDate = date;
  }

  /** Alike doses count within the new dose's force; any other lingers for its own. */
  lookBack(dose: Blend, date: number): void {
    const { recent } = this;
    let levels = 0;
    let lingering = 0;
    for (let at = recent.length - 1; at >= 0; at--) {
      const log = recent[at];
      const age = date - log.lastDate;
      if (log.blend.isLike(dose)) levels += age < dose.window ? log.blend.level * log.countSeenBy(dose, date) : 0;
      else lingering |= Number(age < log.blend.window);
      if (age >= this.longestWindow) this.retire(at);
    }
    this.alikeLevels = levels;
    this.otherDrugs = this.countsEach && lingering > 0 ? this.countOtherDrugs(dose, date) : lingering;
  }

  private open(blend: Blend): BlendLog {
    this.logs[blend.id] ??= new BlendLog(blend);
    const log = this.logs[blend.id];
    log.blend = blend;
    log.oldestSeen = 0;
    this.recent.push(log);
    return log;
  }

  private countOtherDrugs(dose: Blend, date: number): number {
    const others = new Set<Substance>();
    for (const { blend, lastDate } of this.recent) {
      if (!blend.isLike(dose) && date - lastDate < blend.window) for (const drug of blend.substances) others.add(drug);
    }
    return others.size;
  }

  private retire(at: number): void {
    this.recent[at].count = 0;
    this.recent[at] = this.recent[this.recent.length - 1];
    this.recent.pop();
  }
}
