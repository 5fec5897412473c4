import type { Model } from '../model.ts';
import { HouseLife } from './life.ts';
import { recapHouse } from './recap.ts';
import { houseSchema } from './schema.ts';

export const house: Model<typeof houseSchema> = {
  title: 'House rules',
  noun: 'house rules',
  schema: houseSchema,
  recap: recapHouse,
  prepare: (settings, world) => new HouseLife(settings, world),
};
