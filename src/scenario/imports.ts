import type { Overrides } from '../input/data.ts';
import type { Problem } from '../text/problems.ts';
import type { Layer } from './places.ts';

export interface TextFile {
  /** The file's name in messages. */
  source: string;
  text: string;
}

/** How a scenario reaches other files. */
export interface Files {
  /** Reads a path that is relative to the file `from`. */
  read(path: string, from: string, megabytes: number): TextFile;
  /** The same for any two names of one file. */
  identify(source: string): string;
}

/** Part of a scenario that comes from a table or a character sheet. The scenario's own word goes over it. */
export interface Imported extends Layer {
  notes: string[];
  assumed: Overrides;
  warnings: Problem[];
}
