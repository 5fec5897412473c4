import type * as z from 'zod';
import { fields, listOf, named } from '../input/containers.ts';
import { isMap, type Overrides } from '../input/data.ts';
import { asText, leaf, text, time, whole } from '../input/leaves.ts';
import { observed } from '../input/observed.ts';
import { shapeOf } from '../input/shape.ts';
import { MODELS } from '../models/index.ts';
import { parseDate } from '../text/dates.ts';
import { InputError } from '../text/problems.ts';
import { parseRange } from '../text/ranges.ts';
import { listFields } from '../world/ingredient-lists.ts';
import { figuresSchema } from './figures.ts';
import { groupsSchema } from './shares.ts';
import { tablesSchema } from './tables/schema.ts';

const FORMAT_VERSION = 1;

const version = leaf(
  (value) => {
    if (Number(asText(value)) === FORMAT_VERSION) return FORMAT_VERSION;
    throw new InputError(`This release reads version ${FORMAT_VERSION}, not ${value}. A later release may read it.`);
  },
  { about: 'The version of the scenario format.', leaf: 'number', isUnlisted: true },
);

const today = leaf((value) => parseDate(asText(value)), {
  about: 'The date on which the run starts, for a dose history with calendar dates.',
  leaf: 'text',
});

const variant = leaf(
  (value): Overrides => {
    if (isMap(value)) return value;
    throw new InputError('A variant is a map of paths to values, such as { dosing.fatigue: 10 }.');
  },
  { about: 'Values by path, such as "dosing.fatigue: 10".', leaf: 'map' },
);

const expectation = leaf((value) => parseRange(asText(value)), {
  about: 'A range, such as 30%..40%, 2.. or ..5.',
  leaf: 'text',
});

const observation = listOf(
  observed({ about: "A head count such as 19 of 40, or one character's figure." }),
  { about: 'A head count such as 19 of 40, or a figure for each character.', canRepeat: true },
  1,
);

const files = (about: string) => listOf(text({ about: 'A path, relative to this file.' }), { about, isImport: true });

export const sheetFields = {
  sheet: text({ about: 'A GCS character sheet to take the caster from.', isImport: true }).optional(),
  library: files('GCS spell libraries, for prerequisites that the sheet lacks.').optional(),
};

const sections = Object.fromEntries(Object.entries(MODELS).map(([key, { schema }]) => [key, schema.optional()])) as {
  [Key in keyof typeof MODELS]: z.ZodOptional<(typeof MODELS)[Key]['schema']>;
};

const casting = MODELS.casting.schema;

/** The models' schemas, joined. */
export const scenarioSchema = fields(
  {
    version: version.optional(),
    title: text({ about: 'The heading of reports.', isUnlisted: true }).optional(),
    seed: text({ about: 'Any text. The same seed gives the same dice.' }).prefault(1),
    characters: whole({ about: 'How many characters to simulate.', min: 1, max: 2e9 }).prefault(10_000),
    duration: time({ about: 'How long the run lasts. It may be left out if every entry ends.', min: 1 }).optional(),
    today: today.optional(),
    extends: files('Scenarios to build on. Maps merge, and lists replace.').optional(),
    tables: tablesSchema.optional(),
    ...sections,
    casting: fields({ ...sheetFields, ...casting.shape }, shapeOf(casting).declared).optional(),
    ...listFields,
    groups: groupsSchema.optional(),
    figures: figuresSchema.prefault({}),
    variants: named(variant, { about: 'Changes to run on the same dice, by name.', isUnlisted: true }).prefault({}),
    expect: named(expectation, { about: 'Ranges for "athanor check", by metric.', isUnlisted: true }).prefault({}),
    observed: named(observation, { about: 'What a playtest saw, by metric.', isUnlisted: true }).prefault({}),
  },
  { about: 'An Athanor scenario.' },
);

export type Settings = z.output<typeof scenarioSchema>;
