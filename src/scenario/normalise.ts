import type * as z from 'zod';
import { type Data, isMap, valueAt } from '../input/data.ts';
import { type Shape, shapeOf } from '../input/shape.ts';
import { didYouMean, fold, isSlipFor, nearest } from '../text/names.ts';
import { looksLikeNumber } from '../text/numbers.ts';
import { InputError, type Path, type Problem } from '../text/problems.ts';
import { keyAmong, optionAmong } from './other-words.ts';

interface Reference {
  name: string;
  path: Path;
  refersTo: readonly string[];
}

/**
 * Brings data into its one canonical form, with keys spelt our way and short forms written out.
 * It carries on past each fault, so that all of them can be reported at once.
 */
export function normalise(
  schema: z.ZodType,
  typed: unknown,
  { checksReferences = true } = {},
): { data: Data; problems: Problem[] } {
  const walk = new Walk();
  const data = (walk.visit(schema, typed ?? {}, []) ?? {}) as Data;
  return { data, problems: [...walk.problems, ...(checksReferences ? danglingReferences(walk.references, data) : [])] };
}

/** Reads data by its schema, or throws every problem that it has. `known` has any optional keys that are read already. */
export function parse<Schema extends z.ZodObject>(schema: Schema, typed: unknown, known: Data = {}): z.output<Schema> {
  const { data, problems } = normalise(schema, typed);
  const unread = Object.fromEntries(Object.entries(data).filter(([key]) => !Object.hasOwn(known, key)));
  const parsed = schema.safeParse(unread, { jitless: true });
  for (const { path, message } of parsed.error?.issues ?? []) {
    // What is absent, the walk has already spoken of.
    if (valueAt(data, path as Path) !== undefined) problems.push({ path: path as Path, message });
  }
  if (problems.length > 0 || !parsed.success) throw new InputError(problems);
  return { ...parsed.data, ...known };
}

/** Such as `{ 5: 3, 8: 1 }`, which is one value though it is a map. */
const isWeights = (map: Data): boolean =>
  Object.keys(map).length > 0 && Object.keys(map).every((key) => looksLikeNumber(key.replace(/%$/, '')));

/** A bare value where a map belongs, written out as that map. */
export function expandShorthand({ declared: { shorthand } }: Shape, value: unknown): unknown {
  return shorthand && (!isMap(value) || isWeights(value)) && value !== undefined && value !== null
    ? { [shorthand]: value }
    : value;
}

class Walk {
  readonly problems: Problem[] = [];
  readonly references: Reference[] = [];

  visit(schema: z.ZodType, typed: unknown, path: Path): unknown {
    const shape = shapeOf(schema);
    if (typed === null) return this.complain(path, 'It is empty.');
    if (shape.kind === 'leaf') return this.visitLeaf(shape, typed, path);
    if (shape.kind === 'list')
      return [typed].flat().map((item, index) => this.visit(shape.each, item, [...path, index]));
    const map = expandShorthand(shape, typed);
    if (!isMap(map)) {
      const found = Array.isArray(map) ? 'a list' : `"${String(map).slice(0, 60)}"`;
      return this.complain(path, `Expected lines of "key: value" here, but found ${found}.`);
    }
    return shape.kind === 'fields' ? this.visitFields(shape.fields, map, path) : this.visitNamed(shape.each, map, path);
  }

  private visitLeaf({ declared: { refersTo, leaf, choices } }: Shape, value: unknown, path: Path): unknown {
    if (choices) return optionAmong(choices, value);
    if (refersTo === undefined) return value;
    const isMany = leaf === 'names';
    const names = isMany && isMap(value) ? Object.keys(value) : isMany ? [value].flat() : [value];
    for (const name of names)
      if (typeof name !== 'object') this.references.push({ name: String(name), path, refersTo });
    return value;
  }

  private visitFields(fields: Record<string, z.ZodType>, map: Data, path: Path): Data {
    const known = Object.keys(fields);
    const result: Data = {};
    const meant = new Set<string>();
    for (const [typed, value] of Object.entries(map)) {
      const key = Object.hasOwn(fields, typed) ? typed : keyAmong(fields, typed);
      if (key === '$schema' && path.length === 0) continue;
      if (!known.includes(key)) {
        const hint = hintOfSyntax(typed, value) ?? didYouMean(key, known);
        this.complain([...path, typed], `"${typed}" is not a known key.${hint}`, true);
        const guess = nearest(key, known) ?? '';
        if (isSlipFor(key, guess)) meant.add(guess);
      } else if (Object.hasOwn(result, key)) this.complain([...path, typed], `"${key}" is given twice.`, true);
      else if (value !== null && value !== undefined) result[key] = this.visit(fields[key], value, [...path, key]);
    }
    for (const key of known.filter((own) => !Object.hasOwn(result, own) && !meant.has(own))) {
      const { isRequired, declared } = shapeOf(fields[key]);
      if (isRequired) this.complain(path, `"${key}" is missing. ${declared.about}`, true);
    }
    return result;
  }

  private visitNamed(each: z.ZodType, map: Data, path: Path): Data {
    const spellings = new Map<string, string>();
    const { kind, declared } = shapeOf(each);
    const blank = kind === 'fields' || declared.leaf === 'map' ? {} : null;
    const result: Data = {};
    for (const [typed, value] of Object.entries(map)) {
      const name = typed.trim();
      const twin = spellings.get(fold(name));
      if (name === '' || name === '__proto__') this.complain([...path, typed], `"${name}" cannot be a name.`, true);
      else if (twin === undefined) result[name] = this.visit(each, value ?? blank, [...path, name]);
      else
        this.complain([...path, name], `"${name}" is defined twice: "${twin}" differs only in case or spacing.`, true);
      spellings.set(fold(name), name);
    }
    return result;
  }

  private complain(path: Path, message: string, inKey = false): undefined {
    this.problems.push({ path, message, inKey });
  }
}

function hintOfSyntax(key: string, value: unknown): string | undefined {
  if (/^\w+:\S/.test(key)) return ' Put a space after the colon.';
  return value === null && /\s.*\s|\.$/.test(key)
    ? ' Between { and }, text with a comma in it needs quotes.'
    : undefined;
}

function danglingReferences(references: Reference[], data: Data): Problem[] {
  const defined = new Map<readonly string[], Map<string, string>>();
  return references.flatMap(({ name, path, refersTo }) => {
    const names =
      defined.get(refersTo) ??
      new Map(
        refersTo.flatMap((map) => Object.keys(valueAt(data, map.split('.')) ?? {})).map((own) => [fold(own), own]),
      );
    defined.set(refersTo, names);
    if (names.has(fold(name))) return [];
    return [
      { path, message: `"${name}" is not defined under ${refersTo[0]}.${didYouMean(name, [...names.values()])}` },
    ];
  });
}
