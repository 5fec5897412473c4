import type * as z from 'zod';
import { InputError } from '../text/problems.ts';

/** Reads a flag as the same kind of value is read in a scenario. */
export function readFlag<Schema extends z.ZodType>(flag: string, text: string, schema: Schema): z.output<Schema> {
  const { data, error } = schema.safeParse(text);
  if (error) throw new InputError([{ message: error.issues[0].message, place: { source: flag } }]);
  return data;
}
