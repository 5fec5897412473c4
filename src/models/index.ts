import { brewing } from './brewing/model.ts';
import { casting } from './casting/model.ts';
import { dosing } from './dosing/model.ts';
import { economy } from './economy/model.ts';
import { elixirs } from './elixirs/model.ts';
import { house } from './house/model.ts';

/** The models, by their key in a scenario. Each can use what those before it lend and offer. */
export const MODELS = { dosing, brewing, casting, elixirs, market: economy, house };

export type Section = keyof typeof MODELS;

/** The sections that can stand alone. */
export const RULE_SYSTEMS = (Object.keys(MODELS) as Section[]).filter((section) => section !== 'market');

/** A section as a sentence calls it. Any other key stays as it is. */
export const nounFor = (key: string): string => (Object.hasOwn(MODELS, key) && MODELS[key as Section].noun) || key;
