import { COMPARISONS } from './comparing.ts';

/** A way to read a number off dice: the sum of what each kept die is worth. */
export interface Reading {
  readonly name: string;
  /** Whether a die's worth depends on the others. */
  readonly isRanked: boolean;
  /** `rank` counts from 1 at the highest of the `kept` dice. */
  worth(face: number, argument: number, rank: number, kept: number): number;
}

export const SUM: Reading = { name: 'sum', isRanked: false, worth: (face) => face };

export const RANKED: Record<string, Reading> = {
  highest: { name: 'highest', isRanked: true, worth: (face, wanted, rank) => (rank === wanted ? face : 0) },
  lowest: {
    name: 'lowest',
    isRanked: true,
    worth: (face, wanted, rank, kept) => (kept + 1 - rank === wanted ? face : 0),
  },
};

export function counting(sign: string): Reading {
  const compare = COMPARISONS[sign];
  return { name: `count ${sign}`, isRanked: false, worth: (face, than) => (compare(face, than) ? 1 : 0) };
}

/** `faces` are those kept, highest first. */
export function readFaces(faces: readonly number[], { worth }: Reading, argument: number): number {
  let total = 0;
  for (let at = 0; at < faces.length; at++) total += worth(faces[at], argument, at + 1, faces.length);
  return total;
}
