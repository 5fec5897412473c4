import type { RunResult } from '../analysis/run.ts';
import type { Data, Overrides } from '../input/data.ts';
import type { Curve } from '../tally/curve.ts';
import type { Control } from './controls.ts';
import type { Extras } from './pages/run.ts';

/** The data that a report carries for its own script. */
export interface Embedded {
  curves: Curve[];
  live?: Live;
}

/** A scenario without its places, which mean nothing away from its files. */
export interface Portable {
  name: string;
  data: Data;
  notes: readonly string[];
  assumed: Overrides;
}

export interface Live {
  scenario: Portable;
  controls: Control[];
  extras: Extras;
}

export type Download = 'scenario' | 'metrics' | 'curves';

/** What the page asks of its worker. A later `run` overtakes an earlier one. */
export type Request =
  | { kind: 'load'; scenario: Portable }
  | { kind: 'run'; turn: number; set: Overrides }
  | { kind: 'download'; what: Download; set: Overrides };

export type Reply =
  | { kind: 'result'; turn: number; result: RunResult; extras?: Extras }
  | { kind: 'error'; turn?: number; message: string }
  | { kind: 'file'; name: string; text: string };
