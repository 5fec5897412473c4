import { figure } from '../../text/wording.ts';
import { type Arm, IN_HAND, type Instruction, type Term } from '../checking/program.ts';
import { CLOSE, holds } from '../comparing.ts';
import type { Passage } from '../passage.ts';
import { changeOf } from './changes.ts';
import type { Routine, Step } from './machine.ts';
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
      const { machine } = this.values;
      const call = instruction.kind === 'do' ? { routine: machine.routineOf(instruction.rule), next } : undefined;
      const step = { run: this.runOf(instruction, next), position: instruction.at.start, call };
      this.routine.steps.push(step);
      return step;
    }, after);
  }

  private runOf(instruction: Instruction, next: Step | undefined): Step['run'] {
    const { machine } = this.values;
    const then = (work: () => void) => () => {
      work();
      return next;
    };
    switch (instruction.kind) {
      case 'change':
        return changeOf(instruction, next, this.values);
      case 'if':
        return this.branching(instruction, next);
      case 'roll':
        return this.banding(instruction, next);
      case 'do': {
        const routine = machine.routineOf(instruction.rule);
        return then(() => machine.run(routine));
      }
      case 'delay':
        return then(this.delaying(instruction));
      case 'act':
        return then(this.acting(instruction));
      case 'say':
        return then(() => machine.narrator?.said(instruction.text));
      case 'stop':
        return () => undefined;
    }
  }

  private entry({ at, index, body }: Arm, next: Step | undefined) {
    return { at, index, first: this.block(body, next) };
  }

  private branching({ arms }: Of<'if'>, next: Step | undefined): Step['run'] {
    const { reached } = this.surroundings;
    const { narrator } = this.values.machine;
    const branches = arms.map((arm) => ({
      ...this.entry(arm, next),
      written: arm.test?.at,
      test: arm.test ? this.values.of(arm.test) : () => 1,
    }));
    return () => {
      for (let at = 0; at < branches.length; at++) {
        const { test, written, index, first } = branches[at];
        const isTaken = holds(test());
        narrator?.tested(written, isTaken);
        if (!isTaken) continue;
        reached[index]++;
        return first;
      }
      return next;
    };
  }

  private banding({ value: rolled, arms }: Of<'roll'>, next: Step | undefined): Step['run'] {
    const { reached } = this.surroundings;
    const { narrator } = this.values.machine;
    const roll = this.values.of(rolled);
    // An end that is known ahead is compared as it stands, which spares a call.
    const known = (end: Term | undefined, open: number) => (end?.kind === 'number' ? end.value : open);
    const worked = (end: Term | undefined) => (end && end.kind !== 'number' ? this.values.of(end) : undefined);
    const bands = arms.map((arm) => ({
      ...this.entry(arm, next),
      least: known(arm.low, -Infinity) - CLOSE,
      most: known(arm.high, Infinity) + CLOSE,
      low: worked(arm.low),
      high: worked(arm.high),
    }));
    return () => {
      const value = roll();
      for (let at = 0; at < bands.length; at++) {
        const band = bands[at];
        if (value > band.most || value < band.least) continue;
        if ((band.low && value < band.low() - CLOSE) || (band.high && value > band.high() + CLOSE)) continue;
        narrator?.banded(value, band.at);
        reached[band.index]++;
        return band.first;
      }
      narrator?.banded(value, undefined);
      return next;
    };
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
