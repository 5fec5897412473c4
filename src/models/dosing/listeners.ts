import type { Blend } from '../../rules/addiction/blend.ts';
import type { Roll } from '../../rules/addiction/points.ts';
import type { Substance } from '../../rules/addiction/rules.ts';
import type { DosingEvents } from './events.ts';

// Those who follow a taker. It knows them only through these.

/** What cravings must be told of a taker. */
export interface CravingListener {
  begin(): void;
  start(substance: Substance, date: number): void;
  took(substance: Substance, time: number): void;
  stop(substance: Substance, date: number): void;
}

/** Stands in for the dice, where rolls are made at a table. It is shown every dose of the run. */
export interface Referee {
  /** Whether the dose addicts. `roll` holds only during the call, and has the chance that the dice would be given. */
  addicts(dose: Blend, date: number, target: Substance, roll: Roll): boolean;
  notRolled(dose: Blend, date: number): void;
  /** Whether a rule may give a dose, or end an addiction. What is known to have happened cannot be changed. */
  allowsDose(time: number): boolean;
  allowsCure(substance: Substance, time: number): boolean;
}

/** See `Hooks`. */
export interface TakerHooks {
  readonly events: DosingEvents;
  /** A cure that falls due after this is not in the run, unless a dose comes later still. */
  readonly lastInstant: number;
  begin(): void;
  started(addictions: readonly Substance[]): void;
  taking(substance: Substance, time: number): void;
  took(): void;
  closing(): void;
  hooked(substance: Substance): void;
  closed(dose: Blend, date: number, isOfTheRun: boolean): void;
  cured(substance: Substance, date: number): void;
}
