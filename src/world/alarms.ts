/** Events that were set going during a life, soonest first: a binary heap, with a number attached to each. */
export class Alarms {
  /** The soonest event, or Infinity. */
  next = Infinity;
  private size = 0;
  private readonly events: number[] = [];
  private readonly details: number[] = [];

  add(event: number, detail: number): void {
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && this.follows(parent, event, detail); parent = (at - 1) >> 1) {
      this.put(at, this.events[parent], this.details[parent]);
      at = parent;
    }
    this.put(at, event, detail);
    this.next = this.events[0];
  }

  /** Removes the soonest event and returns its detail. */
  take(): number {
    const { events, details } = this;
    const taken = details[0];
    const size = --this.size;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && this.follows(child, events[child + 1], details[child + 1])) child++;
      if (this.follows(child, events[size], details[size])) break;
      this.put(at, events[child], details[child]);
      at = child;
    }
    this.put(at, events[size], details[size]);
    this.next = size === 0 ? Infinity : events[0];
    return taken;
  }

  private follows(at: number, event: number, detail: number): boolean {
    return this.events[at] > event || (this.events[at] === event && this.details[at] > detail);
  }

  private put(at: number, event: number, detail: number): void {
    this.events[at] = event;
    this.details[at] = detail;
  }
}
