export const DAY = 86_400;

/** Money and stock come in fractions, and exactly enough must be enough. */
export const ROUNDING = 1e-9;

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const distinct = (things) => [...new Set(things)];

export function subsetsOf(things) {
  const subsets = [[]];
  for (const thing of things) subsets.push(...subsets.map((subset) => [...subset, thing]));
  return subsets;
}

/** Compares two lists of numbers as a dictionary does words. */
export function compareRanks(a, b) {
  const at = a.findIndex((number, index) => number !== b[index]);
  return at === -1 ? 0 : a[at] - b[at];
}

/** Lowest rank first. Ties keep their order. */
export const rankedBy = (things, rankOf) =>
  things
    .map((thing) => ({ thing, rank: rankOf(thing) }))
    .sort((a, b) => compareRanks(a.rank, b.rank))
    .map(({ thing }) => thing);

/** A map of the scenario as a list. Other settings refer to each by its `name`; metrics use its `title`. */
export const listed = (named) =>
  Object.entries(named).map(([title, own]) => ({ ...own, title, name: title.toLowerCase() }));

export const named = (things, name) => things.find((thing) => thing.name === name);

/** The days between 0 and `end` that at least one of the spans covers. */
export function daysCovered(spans, end) {
  let [covered, reached] = [0, 0];
  for (const { from, until } of rankedBy(spans, (span) => [span.from])) {
    const [start, stop] = [Math.max(from, reached), Math.min(until, end)];
    if (stop <= start) continue;
    covered += stop - start;
    reached = stop;
  }
  return covered / DAY;
}
