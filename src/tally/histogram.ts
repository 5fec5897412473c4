const SMALL = 256;

/** Values with how often each was seen, lowest first. */
export type Bins = [value: number, count: number][];

/** Counts values of 0 or more to three significant digits, so that its size does not grow with their number. */
export class Histogram {
  private readonly small = new Float64Array(SMALL);
  /** By exponent × 1000 + digits: whole keys are much quicker than fractions. */
  private readonly others = new Map<number, number>();

  add(value: number, count = 1): void {
    if ((value & (SMALL - 1)) === value) this.small[value] += count;
    else if (value < 1e-9) this.small[0] += count;
    else {
      const key = keyOf(value);
      this.others.set(key, (this.others.get(key) ?? 0) + count);
    }
  }

  get bins(): Bins {
    const counts = new Map<number, number>();
    for (let value = 0; value < SMALL; value++) if (this.small[value] > 0) counts.set(value, this.small[value]);
    for (const [key, count] of this.others) counts.set(valueOfKey(key), (counts.get(valueOfKey(key)) ?? 0) + count);
    return [...counts].sort(([a], [b]) => a - b);
  }

  addAll(bins: Bins): void {
    for (const [value, count] of bins) this.add(value, count);
  }

  clear(): void {
    this.small.fill(0);
    this.others.clear();
  }

  /** The lowest value that at least this share of the count is at or under. Never one between two values. */
  percentile(share: number): number {
    const { bins } = this;
    let left = share * bins.reduce((total, [, count]) => total + count, 0) - 1e-9;
    for (const [value, count] of bins) {
      left -= count;
      if (left <= 0) return value;
    }
    return 0;
  }
}

const LOWEST_EXPONENT = -12;

function keyOf(value: number): number {
  let digits = value;
  let exponent = -LOWEST_EXPONENT;
  for (; digits < 99.5; digits *= 10) exponent--;
  for (; digits >= 999.5; digits /= 10) exponent++;
  return exponent * 1000 + Math.round(digits);
}

const valueOfKey = (key: number): number => Number(`${key % 1000}e${Math.floor(key / 1000) + LOWEST_EXPONENT}`);

/** The value as a histogram would hold it. */
export const binOf = (value: number): number => (value < 1e-9 ? 0 : valueOfKey(keyOf(value)));
