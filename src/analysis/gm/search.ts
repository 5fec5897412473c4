/**
 * The fewest whole seconds, above 0 and up to `most`, for which a test holds; undefined if none is found.
 * It doubles from `guess` and then halves, so it takes for granted that a longer time never does worse.
 */
export function shortestTime(
  holds: (seconds: number) => boolean,
  { guess, most }: { guess: number; most: number },
): number | undefined {
  let low = 0;
  let high = Math.min(guess, most);
  while (!holds(high)) {
    if (high >= most) return undefined;
    [low, high] = [high, Math.min(2 * high, most)];
  }
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) high = middle;
    else low = middle;
  }
  return high;
}
