import { THREE_D6 } from '../../dice/notation.ts';
import { outcomeOf, type RollOutcome } from '../../rules/magic/roll.ts';

/** More skill than the highest roll changes nothing. */
const MOST = THREE_D6.highest;
const ROW = MOST + 1;

const OUTCOMES = Uint8Array.from({ length: ROW * ROW }, (_, at) => outcomeOf(at % ROW, Math.floor(at / ROW)));

/** As `outcomeOf`, for a whole skill of 0 or more, and with no branch on the roll for the processor to guess wrong. */
export const lookUpOutcome = (roll: number, skill: number): RollOutcome =>
  OUTCOMES[Math.min(skill, MOST) * ROW + roll] as RollOutcome;
