/**
 * Dice that give what a test says, in order, by purpose: faces for a roll, and fractions for a chance.
 * A chance that the script leaves out falls in the middle. A roll that it leaves out is a mistake in the test.
 */
export function scriptedDice(script = {}) {
  return {
    passTo() {},
    stream(purpose) {
      const left = [...(script[purpose] ?? [])];
      return {
        fraction: () => left.shift() ?? 0.5,
        roll(spread) {
          if (spread.isFixed) return spread.lowest;
          if (left.length === 0) throw new Error(`The script has no roll left for ${purpose}.`);
          return left.shift();
        },
      };
    },
  };
}
