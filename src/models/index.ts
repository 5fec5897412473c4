import { brewing } from './brewing/model.ts';
import { casting } from './casting/model.ts';
import { dosing } from './dosing/model.ts';
import { economy } from './economy/model.ts';
import { elixirs } from './elixirs/model.ts';

/** The rule systems, by their key in a scenario. Dosing comes first, since others use what it offers. */
export const RULE_SYSTEMS = { dosing, brewing, casting, elixirs };

export const MODELS = { ...RULE_SYSTEMS, market: economy };

export type Section = keyof typeof MODELS;
