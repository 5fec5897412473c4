import type { Model } from '../model.ts';
import { describeDosing } from './describe.ts';
import { dosingLeads } from './leads.ts';
import { DosingLife } from './life.ts';
import { dosingProvisions } from './provisions.ts';
import { recapDosing } from './recap.ts';
import { dosingSchema } from './schema.ts';
import { fatigueStudy } from './studies.ts';

export const dosing: Model<typeof dosingSchema, DosingLife> = {
  title: 'Addiction',
  credit: 'Addiction: live role-playing rules by Scott Gray and Sharon Tripp, 1994.',
  schema: dosingSchema,
  recap: recapDosing,
  prepare: (settings, world) => new DosingLife(settings, world),
  describe: describeDosing,
  studies: (life) => [fatigueStudy(life)],
  leads: dosingLeads,
  provisions: dosingProvisions,
  unusedSettings: ({ substances }, { sections }) =>
    Object.keys(substances).map((name) => ({
      at: ['substances', name],
      keys: ['energy_loss', 'skill_loss'],
      when: !sections.has('casting'),
      why: 'it weakens a caster, and there is no "casting"',
    })),
};
