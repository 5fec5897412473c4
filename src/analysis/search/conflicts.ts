import type { Grid } from './grid.ts';
import type { Steps } from './influence.ts';

/**
 * Sets of targets that no trial meets together, though one does if any target of the set is given up. A set of one is
 * a target out of reach. `seek` gets the chance to meet a set before it is called a conflict.
 */
export function* conflictsIn(grid: Grid, seek: (wanted: number[]) => Steps): Steps<number[][]> {
  const isMet = (wanted: number[]) => grid.trials.some((trial) => grid.mayMeet(trial, wanted));
  function* canMeet(wanted: number[]): Steps<boolean> {
    if (!isMet(wanted)) yield* seek(wanted);
    return isMet(wanted);
  }

  const conflicts: number[][] = [];
  for (const target of grid.everyTarget) if (!(yield* canMeet([target]))) conflicts.push([target]);
  let rest = grid.everyTarget.filter((target) => !conflicts.flat().includes(target));
  while (conflicts.length === 0 ? !isMet(rest) : !(yield* canMeet(rest))) {
    let conflict = rest;
    for (const target of rest) {
      const without = conflict.filter((other) => other !== target);
      if (!(yield* canMeet(without))) conflict = without;
    }
    conflicts.push(conflict);
    rest = rest.filter((target) => !conflict.includes(target));
  }
  // A later search may have stumbled on what an earlier one missed.
  return conflicts.filter((conflict) => !isMet(conflict));
}
