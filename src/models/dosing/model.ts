import type { Model } from '../model.ts';
import { DosingLife } from './life.ts';
import { dosingSchema } from './schema.ts';

export const dosing: Model<typeof dosingSchema> = {
  title: 'Addiction',
  credit: 'Addiction: live role-playing rules by Scott Gray and Sharon Tripp, 1994.',
  schema: dosingSchema,
  prepare: (settings, world) => new DosingLife(settings, world),
};
