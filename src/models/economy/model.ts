import { marketSchema } from '../../world/market/schema.ts';
import type { Model } from '../model.ts';
import { EconomyLife } from './life.ts';

export const economy: Model<typeof marketSchema> = {
  title: 'Market',
  schema: marketSchema,
  prepare: (settings, world) => new EconomyLife(settings, world),
};
