import { figure } from '../../text/wording.ts';
import { IN_HAND, type Instruction, type Term } from '../checking/program.ts';
import { CLOSE } from '../comparing.ts';
import type { Passage } from '../passage.ts';
import { changeOf } from './changes.ts';
import type { Routine, Step } from './machine.ts';
import { type Band, type Branch, IfStep, PlainStep, RollStep, type Witnesses } from './step-kinds.ts';
import type { Values } from './values.ts';

type Of<Kind> = Instruction & { kind: Kind };

/** What rules do beyond their machine. */
export interface Surroundings {
  /** How often each arm has been taken, by its index. */
  readonly reached: Float64Array;
  /** Puts a rule on the clock, for the member in hand. False if that is past the end of the run. */
  delay(routine: Routine, seconds: number, at: Passage): boolean;
}

/** Turns checked rules into steps. */
export function compileRules(values: Values, surroundings: Surroundings): void {
  for (const routine of values.machine.routines.values()) {
    routine.first = new Steps(routine, values, surroundings).block(routine.script.body, undefined);
    routine.steps.sort((a, b) => a.position - b.position);
  }
}

class Steps {
  constructor(
    private readonly routine: Routine,
    private readonly values: Values,
    private readonly surroundings: Surroundings,
  ) {}

  /** The first step of a block that leads on to `after`. */
  block(instructions: Instruction[], after: Step | undefined): Step | undefined {
    return instructions.reduceRight((next, instruction) => {
      const step = this.stepOf(instruction, next);
      this.routine.steps.push(step);
      return step;
    }, after);
  }

  private stepOf(instruction: Instruction, next: Step | undefined): Step {
    const { machine } = this.values;
    const { start } = instruction.at;
    switch (instruction.kind) {
      case 'change':
        return changeOf(instruction, next, this.values);
      case 'if':
        return new IfStep(start, next, this.branches(instruction, next), this.witnesses);
      case 'roll':
        return new RollStep(
          start,
          next,
          this.values.of(instruction.value),
          this.bands(instruction, next),
          this.witnesses,
        );
      case 'do': {
        const routine = machine.routineOf(instruction.rule);
        return new PlainStep(start, next, () => machine.run(routine), routine);
      }
      case 'delay':
        return new PlainStep(start, next, this.delaying(instruction));
      case 'act':
        return new PlainStep(start, next, this.acting(instruction));
      case 'say':
        return new PlainStep(start, next, () => machine.narrator?.said(instruction.text));
      case 'stop':
        return new PlainStep(start, undefined, () => {});
    }
  }

  private get witnesses(): Witnesses {
    return { reached: this.surroundings.reached, narrator: this.values.machine.narrator };
  }

  private branches({ arms }: Of<'if'>, next: Step | undefined): Branch[] {
    return arms.map(({ index, body, test }) => ({
      index,
      first: this.block(body, next),
      written: test?.at,
      test: test && this.values.of(test),
    }));
  }

  private bands({ arms }: Of<'roll'>, next: Step | undefined): Band[] {
    const known = (end: Term | undefined, open: number) => (end?.kind === 'number' ? end.value : open);
    const worked = (end: Term | undefined) => (end && end.kind !== 'number' ? this.values.of(end) : undefined);
    return arms.map(({ at, index, body, low, high }) => ({
      at,
      index,
      first: this.block(body, next),
      least: known(low, -Infinity) - CLOSE,
      most: known(high, Infinity) + CLOSE,
      low: worked(low),
      high: worked(high),
    }));
  }

  private delaying({ rule, amount, unit, at }: Of<'delay'>): () => void {
    const { machine } = this.values;
    const [routine, delay] = [machine.routineOf(rule), this.values.of(amount)];
    return () => {
      const units = delay();
      if (units < -CLOSE) amount.at.fault(`A delay cannot be negative, and this one is ${figure(units)}.`);
      const seconds = Math.max(0, Math.round(units * unit));
      const isInTime = this.surroundings.delay(routine, seconds, at);
      machine.narrator?.delayed(rule.name, seconds, isInTime);
    };
  }

  private acting({ action, deeds, member, draw, at }: Of<'act'>): () => void {
    const { machine, luck } = this.values;
    const roller = luck.rollerFor(draw);
    return () => {
      const deed = deeds[member === IN_HAND ? machine.member : member];
      machine.narrator?.note(at.text);
      if (action.waitsForRule) return machine.afterRule(deed, roller.fraction());
      machine.narrator?.flush();
      deed(machine.now, roller.fraction());
    };
  }
}
