import { range } from '../text/numbers.ts';

export type Cell = readonly number[];

export interface Grid {
  /** The number of values on each axis. */
  sizes: readonly number[];
  /** The cell closest to the scenario as it is. */
  home: Cell;
  distance(cell: Cell): number;
  /** How far each cell is from meeting the targets; 0 if it may meet them. */
  miss(cells: Cell[]): Promise<number[]>;
}

const LEADERS = 6;

/**
 * Looks for cells that meet the targets, within a counted budget. The rules are full of steps, so no slope
 * is followed: it looks along each axis from home, then evenly over the whole grid, then all round the
 * most promising cells at ever shorter strides. Ties go to the cell nearer home, which draws matches in.
 */
export async function searchGrid(grid: Grid, budget: number): Promise<void> {
  const { sizes, home } = grid;
  const tried = new Map<string, { cell: Cell; miss: number }>();

  async function tryCells(cells: Cell[], most = budget): Promise<number> {
    const fresh = new Map(cells.filter((cell) => !tried.has(String(cell))).map((cell) => [String(cell), cell]));
    const batch = [...fresh.values()].slice(0, Math.min(most, budget - tried.size));
    const misses = await grid.miss(batch);
    for (const [at, cell] of batch.entries()) tried.set(String(cell), { cell, miss: misses[at] });
    return batch.length;
  }

  const along = sizes.flatMap((size, axis) => range(0, size - 1).map((index) => home.with(axis, index)));
  await tryCells(
    along.sort((a, b) => grid.distance(a) - grid.distance(b)),
    Math.floor(budget / 5),
  );
  await tryCells(range(1, Math.floor(budget / 3)).map((nth) => evenlySpread(nth, sizes)));
  for (let leaders = LEADERS; tried.size < budget && leaders < 2 * tried.size; ) {
    const ranked = [...tried.values()].sort((a, b) => a.miss - b.miss || grid.distance(a.cell) - grid.distance(b.cell));
    const found = await tryCells(ranked.slice(0, leaders).flatMap(({ cell }) => around(cell, grid)));
    if (found === 0) leaders *= 2;
  }
}

/** Steps by the square root of a different prime on each axis, which never repeats and leaves no large gap. */
function evenlySpread(nth: number, sizes: readonly number[]): Cell {
  const primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29];
  return sizes.map((size, axis) =>
    Math.floor(((nth * Math.sqrt(primes[axis % primes.length] + 30 * Math.floor(axis / primes.length))) % 1) * size),
  );
}

function around(cell: Cell, { sizes, home }: Grid): Cell[] {
  const halfwayHome = cell.map((index, axis) => Math.round((index + home[axis]) / 2));
  const moves = sizes.flatMap((size, axis) =>
    range(0, Math.floor(Math.log2(size)))
      .flatMap((power) => [cell[axis] - 2 ** power, cell[axis] + 2 ** power])
      .filter((index) => index >= 0 && index < size)
      .map((index) => cell.with(axis, index)),
  );
  return [halfwayHome, ...moves];
}
