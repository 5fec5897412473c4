/** A way to get one figure. Every call of `take` has a fresh process, so set things up inside it. */
export interface Measure {
  unit: string;
  take(): number | Promise<number>;
}

/** One line of the benchmark. Each file in `jobs/` has a list of these as its default export. */
export interface Job {
  /** Such as `dosing/force`. Asking for `dosing` runs that too. */
  name: string;
  measure: Measure;
  /** Something to compare with, in the same unit. The two are run in turns. */
  against?: { label: string; measure: Measure };
  /** The most that the figure may be, given that of `against`. */
  limit?(against: number): number;
}
