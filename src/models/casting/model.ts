import type { Model } from '../model.ts';
import { describeCasting } from './describe.ts';
import { castingLeads } from './leads.ts';
import { CastingLife } from './life.ts';
import { castingProvisions } from './provisions.ts';
import { recapCasting } from './recap.ts';
import { castingSchema } from './schema.ts';
import { shortStudy } from './studies.ts';
import { unusedInCasting } from './unused-settings.ts';

export const casting: Model<typeof castingSchema, CastingLife> = {
  title: 'Spells',
  credit:
    'Spell ingredients: Matt Riggsby, "Magic Ingredients Revisited", Pyramid, 15 February 2002, for GURPS (Steve Jackson Games).',
  schema: castingSchema,
  recap: recapCasting,
  prepare: (settings, world) => new CastingLife(settings, world),
  describe: describeCasting,
  studies: (life) => (life.scheduled.length > 0 ? [shortStudy] : []),
  leads: castingLeads,
  provisions: castingProvisions,
  unusedSettings: unusedInCasting,
};
