import { KeyedDice } from '../../src/dice/keyed.ts';
import { referenceBrewing } from './brewing.ts';
import { referenceCasting } from './casting.ts';
import { referenceDosing } from './dosing.ts';
import { diceFor } from './world.ts';

const REFERENCES = { dosing: referenceDosing, brewing: referenceBrewing, casting: referenceCasting };

/** A function from a character's number to their totals in one section, by the plain reference. */
export function referenceFor(section, settings) {
  const [dice, streams] = [new KeyedDice(settings.seed), new Map()];
  return (character) => REFERENCES[section](settings, diceFor(dice, streams, character));
}
