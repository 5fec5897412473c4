import { countKept, type DiceTerm } from '../../dice/dice-term.ts';
import type { Effort } from '../../dice/effort.ts';
import { oddsByRank, oddsOfSum } from '../../dice/odds.ts';
import { Possibilities } from '../../dice/possibilities.ts';
import type { Spread } from '../../dice/spread.ts';
import { clamp } from '../../text/numbers.ts';
import type { Value } from '../operators.ts';
import { type Reading, SUM } from '../readings.ts';
import type { Luck, Roller } from '../running/luck.ts';

type Odds = readonly (readonly [value: number, chance: number])[];

/** A roll that was met on the way, and which of its results is being followed. */
interface Choice {
  readonly odds: Odds;
  taken: number;
}

/** What one working of a statement costs, and one new pool, in steps of an `Effort`. */
const STEPS_A_WORKING = 3;
const STEPS_A_POOL = 10;

/** Dice that fall every way in turn: `each` does some work again and again, until no result is left untried. */
export class EveryRoll implements Luck, Roller {
  /** Whether a die has been rolled that has no highest result, and so was not followed to its end. */
  hasExploded = false;
  private choices: Choice[] = [];
  private met = 0;
  private readonly knownOdds = new Map<string, Odds>();
  /** Equal pools share a number, so that states which hold them can merge. Pool 0 is empty. */
  private readonly pools = [{ faces: [] as number[], withOneMore: new Map<number, number>() }];

  constructor(private readonly effort: Effort) {}

  each<Result>(work: () => Result, accept: (result: Result, chance: number) => void): void {
    const outer = { choices: this.choices, met: this.met };
    const choices: Choice[] = [];
    do {
      this.effort.spend(STEPS_A_WORKING + choices.length);
      this.choices = choices;
      this.met = 0;
      const result = work();
      let chance = 1;
      for (const { odds, taken } of choices) chance *= odds[taken][1];
      accept(result, chance);
    } while (turnOver(choices));
    this.choices = outer.choices;
    this.met = outer.met;
  }

  oddsOf(value: Value): Possibilities<number> {
    const odds = new Possibilities<number>();
    this.each(value, (result, chance) => odds.add(result, chance));
    return odds;
  }

  merged(value: Value): Value {
    const odds = () => [...this.oddsOf(value)];
    return () => this.choose(odds);
  }

  rollerFor(): Roller {
    return this;
  }

  read(term: DiceTerm, { name, isRanked, worth }: Reading, argument: number): number {
    return this.roll(term, `${name} ${argument}`, () =>
      isRanked
        ? oddsByRank(term, (total, face, rank) => total + worth(face, argument, rank, countKept(term)), this.effort)
        : oddsOfSum(term, (face) => worth(face, argument, 0, 0), this.effort),
    );
  }

  sumOf(term: DiceTerm): Value {
    return () => this.read(term, SUM, 0);
  }

  pool(term: DiceTerm): number {
    return this.roll(term, 'pool', () => oddsByRank(term, (pool, face) => this.poolWith(pool, face), this.effort));
  }

  facesOf(pool: number): readonly number[] {
    return this.pools[pool].faces;
  }

  comesUp(chance: number): boolean {
    const within = clamp(chance, 0, 1);
    if (within === 0 || within === 1) return within === 1;
    // biome-ignore format: a row for each result
    return this.choose(() => [[1, within], [0, 1 - within]]) === 1;
  }

  draw({ values, chances }: Spread): number {
    return this.choose(() => values.map((value, at) => [value, chances[at]]));
  }

  fraction(): number {
    throw new Error('The deeds of other sections cannot be followed exactly.');
  }

  private roll(term: DiceTerm, what: string, workOut: () => Possibilities<number>): number {
    return this.choose(() => {
      const { count, die, explodes, keep } = term;
      const key = [what, count, die.text, die.values.length, explodes, keep?.count, keep?.isHighest].join();
      const odds = this.knownOdds.get(key) ?? [...workOut()];
      this.knownOdds.set(key, odds);
      this.hasExploded ||= explodes;
      this.effort.spend(STEPS_A_WORKING);
      return odds;
    });
  }

  /** The work is the same each time up to its last changed choice, so the odds are only needed at a new one. */
  private choose(oddsNow: () => Odds): number {
    const { choices } = this;
    if (this.met === choices.length) choices.push({ odds: oddsNow(), taken: 0 });
    const { odds, taken } = choices[this.met++];
    return odds[taken][0];
  }

  private poolWith(pool: number, face: number): number {
    const { faces, withOneMore } = this.pools[pool];
    if (!withOneMore.has(face)) {
      this.effort.spend(STEPS_A_POOL + faces.length / STEPS_A_POOL);
      withOneMore.set(face, this.pools.push({ faces: [...faces, face], withOneMore: new Map() }) - 1);
    }
    return withOneMore.get(face) as number;
  }
}

/** Moves on to the next way for the dice to fall, as an odometer does. False once there is none. */
function turnOver(choices: Choice[]): boolean {
  for (let last = choices.at(-1); last !== undefined; last = choices.at(-1)) {
    if (++last.taken < last.odds.length) return true;
    choices.pop();
  }
  return false;
}
