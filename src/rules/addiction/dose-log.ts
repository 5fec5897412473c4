import { countUpTo } from '../../dice/spread.ts';

/** The dates on which a character took one blend, in order. */
export class DoseLog {
  count = 0;
  lastDate = 0;
  /** For a blend of one substance: when that was last taken, alone or mixed. */
  lastDateInAny = 0;
  private readonly dates: number[] = [];
  private expired = 0;

  clear(): void {
    this.count = this.expired = 0;
  }

  add(date: number): void {
    const { dates, count } = this;
    if (count < dates.length) dates[count] = date;
    else dates.push(date);
    this.count = count + 1;
    this.lastDate = date;
  }

  countAfter(date: number): number {
    return this.count - countUpTo(this.dates, date, this.count);
  }

  /** As `countAfter`, and quicker, for a date that never goes back. */
  countAfterRising(date: number): number {
    const { dates, count } = this;
    let { expired } = this;
    while (expired < count && dates[expired] <= date) expired++;
    this.expired = expired;
    return count - expired;
  }
}
