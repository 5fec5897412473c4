import type { Model } from '../model.ts';
import { CastingLife } from './life.ts';
import { recapCasting } from './recap.ts';
import { castingSchema } from './schema.ts';
import { unusedInCasting } from './unused-settings.ts';

export const casting: Model<typeof castingSchema> = {
  title: 'Spells',
  credit:
    'Spell ingredients: Matt Riggsby, "Magic Ingredients Revisited", Pyramid, 15 February 2002, for GURPS (Steve Jackson Games).',
  schema: castingSchema,
  recap: recapCasting,
  prepare: (settings, world) => new CastingLife(settings, world),
  unusedSettings: unusedInCasting,
};
