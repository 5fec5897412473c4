/** The energy that a caster has spent and not yet regained. */
export class Tiredness {
  private owed = 0;
  /** When the point now being regained was begun. */
  private since = 0;

  constructor(private readonly recovery: number) {}

  begin(): void {
    this.owed = this.since = 0;
  }

  at(time: number): number {
    // A rule can run a little after its own date.
    const rested = Math.max(0, time - this.since);
    if (rested >= this.owed * this.recovery) {
      this.owed = 0;
      this.since += rested;
    } else {
      const regained = Math.floor(rested / this.recovery);
      this.owed -= regained;
      this.since += regained * this.recovery;
    }
    return this.owed;
  }

  /** Call `at` first, for the same instant. */
  add(energy: number): void {
    this.owed += energy;
  }

  /** As `at`, but it leaves no trace, so that a later look at an earlier time finds what it would have. */
  peek(time: number): number {
    const { owed, since } = this;
    const owedThen = this.at(time);
    this.owed = owed;
    this.since = since;
    return owedThen;
  }

  set(owed: number, time: number): void {
    this.at(time);
    this.owed = owed;
  }

  get restedAt(): number {
    return this.since + Math.ceil(this.owed * this.recovery);
  }
}
