import type { Model } from '../model.ts';
import { ElixirsLife } from './life.ts';
import { elixirsSchema } from './schema.ts';

export const elixirs: Model<typeof elixirsSchema> = {
  title: 'Elixirs',
  credit:
    'Elixirs: Matt Riggsby, "Magic Ingredients Revisited", Pyramid, 15 February 2002, for GURPS (Steve Jackson Games).',
  schema: elixirsSchema,
  prepare: (settings, world) => new ElixirsLife(settings, world),
};
