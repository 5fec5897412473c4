import { charge } from '../text/budget.ts';

/** A step takes about as long as this many simulated events. */
const EVENTS_A_STEP = 2;

export class TooMuchWork extends Error {}

/** Bounds a calculation by counted steps and never by the clock, so that results repeat. */
export class Effort {
  constructor(private stepsLeft: number) {}

  spend(steps: number): void {
    charge(steps * EVENTS_A_STEP);
    this.stepsLeft -= steps;
    if (this.stepsLeft < 0) throw new TooMuchWork();
  }
}
