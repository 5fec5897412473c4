import { range, sum } from '../text/numbers.ts';
import { countKept, countSkipped, type DiceTerm } from './dice-term.ts';
import type { Effort } from './effort.ts';
import { Possibilities } from './possibilities.ts';

/** An exploding die is followed until less than this much of the chance is left. */
const LEAST_EXPLOSION = 1e-16;
/** This many multiplications in an array take about as long as one step in a map. */
const PRODUCTS_A_STEP = 25;

/** What one die can come to, highest first. */
function facesOf({ die, explodes }: DiceTerm): [face: number, chance: number][] {
  const faces = new Possibilities<number>();
  const ofTop = explodes ? die.chances[die.chances.length - 1] : 0;
  for (let tops = 0, left = 1; left >= LEAST_EXPLOSION; tops++, left *= ofTop) {
    for (const [at, face] of die.values.entries())
      if (!explodes || face < die.highest) faces.add(tops * die.highest + face, left * die.chances[at]);
  }
  return [...faces].sort(([a], [b]) => b - a);
}

/** The odds of the sum of a whole number for each kept die. */
export function oddsOfSum(term: DiceTerm, worthOf: (face: number) => number, effort: Effort): Possibilities<number> {
  if (countKept(term) < term.count) return oddsByRank(term, (total, face) => total + worthOf(face), effort);
  const one = new Possibilities(facesOf(term)).advance<number>((face, chance, next) => next.add(worthOf(face), chance));
  const [least, most] = [Math.min(...one.keys()), Math.max(...one.keys())];
  let chances = Float64Array.of(1);
  for (let die = 0; die < term.count; die++) {
    effort.spend((chances.length * one.size) / PRODUCTS_A_STEP);
    const next = new Float64Array(chances.length + most - least);
    for (const [worth, chance] of one)
      for (let at = 0; at < chances.length; at++) next[at + worth - least] += chances[at] * chance;
    chances = next;
  }
  const odds = new Possibilities<number>();
  for (const [at, chance] of chances.entries()) odds.add(term.count * least + at, chance);
  return odds;
}

/**
 * The odds of a figure that starts at 0 and takes in each kept die, highest first and ranked from 1. It goes down the
 * faces and decides how many dice show each, so the work grows with the figure's values and not with the rolls.
 */
export function oddsByRank(
  term: DiceTerm,
  takeIn: (figure: number, face: number, rank: number) => number,
  effort: Effort,
): Possibilities<number> {
  const [kept, skipped] = [countKept(term), countSkipped(term)];
  const nonePlaced = () => range(0, term.count).map(() => new Possibilities<number>());
  const faces = facesOf(term);
  /** By how many dice have been given a face. */
  let placed = nonePlaced().with(0, Possibilities.certain(0));
  for (const [at, [face, chanceOfFace]] of faces.entries()) {
    const share = chanceOfFace / sum(faces.slice(at).map(([, chance]) => chance));
    const next = nonePlaced();
    for (const [before, figures] of placed.entries()) {
      const showing = binomial(term.count - before, share);
      effort.spend((figures.size + 1) * showing.length + faces.length / PRODUCTS_A_STEP);
      for (const [start, chance] of figures) {
        for (let more = 0, figure = start; more < showing.length; more++) {
          const rank = before + more - skipped;
          if (more > 0 && rank >= 1 && rank <= kept) figure = takeIn(figure, face, rank);
          next[before + more].add(figure, chance * showing[more]);
        }
      }
    }
    placed = next;
  }
  return placed[term.count];
}

/** The chance of each number of hits. */
function binomial(tries: number, chance: number): number[] {
  let ways = 1;
  return range(0, tries).map((hits) => {
    if (hits > 0) ways *= (tries - hits + 1) / hits;
    return ways * chance ** hits * (1 - chance) ** (tries - hits);
  });
}
