import type { Model } from '../model.ts';
import { describeHouse } from './describe.ts';
import { houseLeads } from './leads.ts';
import { HouseLife } from './life.ts';
import { recapHouse } from './recap.ts';
import { houseSchema } from './schema.ts';

export const house: Model<typeof houseSchema, HouseLife> = {
  title: 'House rules',
  noun: 'house rules',
  schema: houseSchema,
  recap: recapHouse,
  prepare: (settings, world) => new HouseLife(settings, world),
  describe: (life) => describeHouse(life.findings),
  leads: (life) => houseLeads(() => life.findings, life.settings),
};
