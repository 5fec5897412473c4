import type { Dice, Stream } from '../../dice/dice.ts';
import { countKept, countSkipped, type DiceTerm, DRAWS_A_TERM, rollDie } from '../../dice/dice-term.ts';
import type { Draw } from '../checking/program.ts';
import type { Value } from '../operators.ts';
import { type Reading, readFaces, SUM } from '../readings.ts';
import type { Luck, Roller } from './luck.ts';
import type { Machine } from './machine.ts';

/** One character's dice. A roll is keyed by its rule, its place in the text and the rule's occurrence. */
export class SampledLuck implements Luck {
  private readonly streams = new Map<string, Stream>();
  /** By address. */
  private readonly pools: number[][] = [];

  constructor(
    private readonly dice: Dice,
    private readonly machine: Machine,
  ) {}

  rollerFor(draw: Draw): Roller {
    const stream = this.streams.get(draw.purpose) ?? this.dice.stream(draw.purpose);
    this.streams.set(draw.purpose, stream);
    return new KeyedRoller(draw, stream, this.machine, this.pools);
  }

  facesOf(pool: number): readonly number[] {
    return this.pools[pool];
  }

  merged(value: Value): Value {
    return value;
  }
}

class KeyedRoller implements Roller {
  private readonly first: number;
  private readonly faces: number[] = [];

  constructor(
    private readonly draw: Draw,
    private readonly stream: Stream,
    private readonly machine: Machine,
    private readonly pools: number[][],
  ) {
    this.first = (draw.index * DRAWS_A_TERM) | 0;
  }

  read(term: DiceTerm, reading: Reading, argument: number): number {
    const { stream, first, machine } = this;
    if (reading.isRanked || term.keep !== undefined || machine.narrator !== undefined)
      return readFaces(this.rollInto(this.faces, term), reading, argument);
    let total = 0;
    for (let die = 0; die < term.count; die++) {
      const face = rollDie(term, stream, machine.occurrence, first + die);
      total += reading.worth(face, argument, 0, 0);
    }
    return total;
  }

  sumOf(term: DiceTerm): Value {
    const { stream, first, machine } = this;
    const { count, die, explodes, keep } = term;
    if (explodes || keep || machine.narrator) return () => this.read(term, SUM, 0);
    return () => {
      const { occurrence } = machine;
      let total = 0;
      for (let at = 0; at < count; at++) total += stream.roll(die, occurrence, first + at);
      return total;
    };
  }

  pool(term: DiceTerm, address: number): number {
    this.pools[address] = this.rollInto(this.pools[address] ?? [], term);
    return address;
  }

  comesUp(chance: number): boolean {
    const comesUp = this.fraction() < chance;
    this.machine.narrator?.chanced(chance, comesUp);
    return comesUp;
  }

  fraction(): number {
    return this.stream.fraction(this.machine.occurrence, this.first);
  }

  /** Leaves the kept faces in `faces`, highest first. */
  private rollInto(faces: number[], term: DiceTerm): number[] {
    const { stream, first, machine } = this;
    for (let die = 0; die < term.count; die++) {
      const face = rollDie(term, stream, machine.occurrence, first + die);
      let at = die;
      for (; at > 0 && faces[at - 1] < face; at--) faces[at] = faces[at - 1];
      faces[at] = face;
    }
    const [kept, skipped] = [countKept(term), countSkipped(term)];
    machine.narrator?.rolled(this.draw.at, faces.slice(0, term.count), skipped, kept);
    for (let at = 0; at < kept && skipped > 0; at++) faces[at] = faces[at + skipped];
    if (faces.length !== kept) faces.length = kept;
    return faces;
  }
}
