/** What the step under way may still cost. Outside an attempt there is no bound. */
let allowed = Infinity;

class OverBudget extends Error {}

/**
 * Counts work that is about to be done, and stops the attempt that cannot pay for it. The unit is the
 * time of one simulated event. Work whose answer outlives its scenario must not be charged, or the
 * count would depend on what ran before.
 */
export function charge(work: number): void {
  if (work > allowed) throw new OverBudget();
  allowed -= work;
}

/** Work that may be done. It is counted and never timed, so that the same is left out on every machine. */
export class Budget {
  constructor(public left: number) {}

  /** Pays for work of a known size, if there is enough left. */
  pay(work: number): boolean {
    if (work > this.left) return false;
    this.left -= work;
    return true;
  }

  /** Undefined if the step would `charge` more than `most`. It is then left half done, and that half is paid for. */
  attempt<T>(step: () => T, most = this.left): T | undefined {
    const granted = Math.min(most, this.left);
    allowed = granted;
    try {
      return step();
    } catch (error) {
      if (error instanceof OverBudget) return undefined;
      throw error;
    } finally {
      this.left -= granted - allowed;
      allowed = Infinity;
    }
  }

  /** Sets a part aside for a task, and takes back what it leaves. */
  async lend<T>(part: number, task: (own: Budget) => Promise<T>): Promise<T> {
    const own = new Budget(Math.min(part, this.left));
    this.left -= own.left;
    const result = await task(own);
    this.left += own.left;
    return result;
  }
}
