import type { Model } from '../model.ts';
import { DosingLife } from './life.ts';
import { recapDosing } from './recap.ts';
import { dosingSchema } from './schema.ts';

export const dosing: Model<typeof dosingSchema> = {
  title: 'Addiction',
  credit: 'Addiction: live role-playing rules by Scott Gray and Sharon Tripp, 1994.',
  schema: dosingSchema,
  recap: recapDosing,
  prepare: (settings, world) => new DosingLife(settings, world),
  unusedSettings: ({ substances }, { sections }) =>
    Object.keys(substances).map((name) => ({
      at: ['substances', name],
      keys: ['energy_loss', 'skill_loss'],
      when: !sections.has('casting'),
      why: 'it weakens a caster, and there is no "casting"',
    })),
};
