import type { Stored } from '../../language/checking/program.ts';
import { holds, snapped } from '../../language/comparing.ts';
import { checkedSize, setterOf } from '../../language/running/changes.ts';
import type { Luck } from '../../language/running/luck.ts';
import type { Machine } from '../../language/running/machine.ts';
import { compileRules, type Surroundings } from '../../language/running/steps.ts';
import { Values } from '../../language/running/values.ts';
import { columnsOf } from './columns.ts';
import type { Formula, HouseProgram } from './program.ts';

/** A program made ready to run on some dice. A sampled life has one, and the exact calculation another. */
export class Interpreter {
  /** Each gives one column of a track its first value. */
  readonly starts: (() => void)[];
  /** Each works an outcome out, and stores it for the later ones. */
  readonly outcomes: (() => number)[];
  private readonly values: Values;

  constructor(
    program: HouseProgram,
    readonly machine: Machine,
    luck: Luck,
    surroundings: Surroundings,
  ) {
    this.values = new Values(machine, luck);
    compileRules(this.values, surroundings);
    this.starts = program.tracks.flatMap(({ variable, start }) => this.startsOf(variable, start));
    this.outcomes = program.outcomes.map(({ variable, formula }) => this.outcomeOf(variable, formula));
  }

  /** A test that is given the occurrence, by which any dice in it are keyed. */
  testOf({ term }: Formula): (occurrence: number) => boolean {
    const { machine } = this;
    const { narrator } = machine;
    const value = this.values.of(term);
    return (occurrence) => {
      machine.occurrence = occurrence;
      narrator?.begin('until');
      const isMet = holds(value());
      if (isMet) narrator?.tested(term.at, true);
      narrator?.end();
      return isMet;
    };
  }

  private startsOf(variable: Stored, { term }: Formula): (() => void)[] {
    const { machine } = this;
    const { narrator, memory } = machine;
    const value = this.values.of(term);
    return columnsOf(variable).map(({ member, slot, of }) => {
      const set = setterOf({ variable, member }, term.at, this.values);
      return () => {
        machine.member = machine.occurrence = member;
        set(value());
        narrator?.named(of ? `${variable.name} (${of})` : variable.name, memory[slot]);
      };
    });
  }

  private outcomeOf({ name, slot }: Stored, { term, isTest }: Formula): () => number {
    const { machine } = this;
    const { narrator, memory } = machine;
    const value = this.values.of(term);
    return () => {
      machine.occurrence = 0;
      const result = snapped(checkedSize(value(), term.at));
      memory[slot] = result;
      if (isTest) narrator?.note(`${name} ${result ? 'holds' : 'does not hold'}`);
      else narrator?.named(name, result);
      return result;
    };
  }
}
