import seedrandom from 'seedrandom';
import type { Dice, Stream } from './dice.ts';
import type { Spread } from './spread.ts';

/** A 32-bit mixer with low bias; the multipliers come from the Hash Prospector search. */
function mix(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

/** Dice whose every draw is a hash of seed, purpose, character and occurrence: any thread gets the same. */
export class KeyedDice implements Dice {
  /** Shared with the streams, so that passing the dice on is one write however many there are. */
  private readonly holder = new Int32Array(1);

  constructor(private readonly seed: string) {}

  stream(purpose: string): Stream {
    // ARC4 repeats its key and uses only 256 bytes of it; seedrandom smears longer text into those.
    // The quoting keeps "1" apart from "11".
    const keys = seedrandom(JSON.stringify([this.seed, purpose]));
    return new KeyedStream(this.holder, keys.int32(), keys.int32());
  }

  passTo(character: number): void {
    this.holder[0] = mix(character + 1);
  }
}

class KeyedStream implements Stream {
  constructor(
    private readonly holder: Int32Array,
    private readonly innerKey: number,
    private readonly outerKey: number,
  ) {}

  fraction(occurrence: number, subDraw: number): number {
    const character = this.holder[0];
    // The character enters twice; otherwise two characters could share one sequence at an offset.
    const inner = mix(((character ^ this.innerKey) + Math.imul(occurrence, 0x9e3779b9)) | 0);
    const outer = (character + this.outerKey + Math.imul(subDraw, 0x85ebca6b)) | 0;
    return (mix(inner ^ outer) >>> 0) / 0x1_0000_0000;
  }

  roll(spread: Spread, occurrence: number, subDraw: number): number {
    return spread.at(this.fraction(occurrence, subDraw));
  }
}
