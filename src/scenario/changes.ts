import type * as z from 'zod';
import { type Data, isMap, valueAt } from '../input/data.ts';
import { shapeOf } from '../input/shape.ts';
import { nounFor } from '../models/index.ts';
import { fold } from '../text/names.ts';
import { formatPath, type Path } from '../text/problems.ts';
import { groupsOf } from './groups.ts';
import { withDistinctLabels } from './labels.ts';
import { hasGroups, type Scenario } from './scenario.ts';
import { scenarioSchema } from './schema.ts';
import { settingsInForce } from './settings.ts';

/** A setting that differs. A default counts as its value, and null stands for what one side lacks. */
export interface Change {
  path: string;
  /** A few words for it: "hunger level". */
  label: string;
  before: unknown;
  after: unknown;
}

type Found = { path: Path; before: unknown; after: unknown };

/** What differs in meaning between two scenarios' data: `7 days` for `1 week` is no change. */
export function changesBetween(before: Data, after: Data): Change[] {
  const found = differing(scenarioSchema, before, after, []);
  if (found.length === 0) return [];
  const settings = [before, after].flatMap((data) => withDistinctLabels(settingsInForce(data), data));
  const labels = new Map(settings.map(({ path, label }) => [path, label]));
  return found.map((one) => {
    const path = formatPath(one.path);
    // A house number is one setting, though its value has a path of its own.
    const label = labels.get(path) ?? labels.get(path.replace(/\.value$/, '')) ?? nounFor(path);
    return { path, label, before: one.before ?? null, after: one.after ?? null };
  });
}

/** What a group or a variant changes. For a variant of a population, what it changes for each group that it keeps. */
export function changesFromBase(base: Scenario, changed: Scenario): Change[] {
  const [from, to] = [base, changed].map(({ data: { variants: _variants, ...data } }) => data);
  if (!hasGroups(to)) return changesBetween({ ...from, groups: undefined }, to);
  const [before, after] = [base, changed].map(groupsOrAll);
  const byGroup = after.flatMap(({ name, scenario }) => {
    const old = before.find((one) => one.name === name || one.name === undefined);
    return old ? [{ name, changes: changesFromBase(old.scenario, scenario) }] : [];
  });
  const isCommon = (change: Change) =>
    byGroup.every(({ changes }) => changes.some((other) => JSON.stringify(other) === JSON.stringify(change)));
  const own = byGroup.flatMap(({ name = '', changes }, at) =>
    changes.flatMap((change) => {
      if (isCommon(change)) return at === 0 ? [change] : [];
      return [
        { ...change, path: `${formatPath(['groups', name])}.${change.path}`, label: `${change.label} (${name})` },
      ];
    }),
  );
  const ofGroups = changesBetween({ groups: from.groups }, { groups: to.groups });
  return [...ofGroups.filter(({ path }) => !path.includes('.set.')), ...own];
}

const groupsOrAll = (scenario: Scenario): { name?: string; scenario: Scenario }[] =>
  hasGroups(scenario.data) ? groupsOf(scenario) : [{ scenario }];

function differing(schema: z.ZodType, given: unknown, other: unknown, path: Path): Found[] {
  const shape = shapeOf(schema);
  const [before, after] = [given ?? shape.fallback, other ?? shape.fallback];
  const whole = [{ path, before, after }];
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  if ((before === undefined || after === undefined) && !isAlwaysThere(path)) return whole;
  if (shape.kind === 'list' && shape.declared.namedBy)
    return entriesDiffering(shape.each, shape.declared.namedBy, before, after, path) ?? whole;
  const inside = (key: string, inner: z.ZodType) =>
    differing(inner, valueAt(before, [key]), valueAt(after, [key]), [...path, key]);
  if (shape.kind === 'fields') return Object.entries(shape.fields).flatMap(([key, inner]) => inside(key, inner));
  if (shape.kind === 'named') return keysOf(before, after).flatMap((key) => inside(key, shape.each));
  if (shape.declared.leaf !== 'map') return meaningOf(schema, before) === meaningOf(schema, after) ? [] : whole;
  return keysOf(before, after)
    .map((key) => ({ path: [...path, key], before: valueAt(before, [key]), after: valueAt(after, [key]) }))
    .filter((one) => JSON.stringify(one.before) !== JSON.stringify(one.after));
}

/** A scenario with no `market` has one all the same, at its defaults. */
const isAlwaysThere = (path: Path): boolean => formatPath(path) === 'market';

function keysOf(...maps: unknown[]): string[] {
  return [
    ...new Map(maps.flatMap((map) => Object.keys(isMap(map) ? map : {})).map((key) => [fold(key), key])).values(),
  ];
}

/** A value as it is read, without the text that a spread remembers. One that cannot be read alone stays as typed. */
function meaningOf(schema: z.ZodType, value: unknown): string {
  const { success, data } = schema.safeParse(value, { jitless: true });
  return JSON.stringify(success ? data : value, (key, inner) => (key === 'text' ? undefined : inner));
}

/**
 * Entries pair up by name, then by being the same, then by what they are about, and then in order. So one that is put
 * in front does not make changes of all the rest. Undefined if they have changed places, which no path can say.
 */
function entriesDiffering(each: z.ZodType, namedBy: string, old: unknown, now: unknown, path: Path) {
  const [before, after] = [old, now].map((entries) => (entries ?? []) as Data[]);
  const shape = shapeOf(each);
  const [subject] = shape.kind === 'fields' ? Object.keys(shape.fields) : [];
  const keys: ((entry: Data) => unknown)[] = [
    (entry) => entry[namedBy] && fold(String(entry[namedBy])),
    (entry) => meaningOf(each, entry),
    (entry) => JSON.stringify(entry[subject]),
    (entry) => entry[namedBy] === undefined,
  ];
  const partners = after.map(() => -1);
  for (const keyOf of keys) {
    const olds = before.map(keyOf);
    for (const [at, key] of after.map(keyOf).entries())
      if (key && partners[at] < 0)
        partners[at] = olds.findIndex((one, from) => one === key && !partners.includes(from));
  }
  const kept = partners.filter((from) => from >= 0);
  if (kept.some((from, at) => from < kept[at - 1])) return undefined;
  return [
    ...before.flatMap((entry, at) => (kept.includes(at) ? [] : differing(each, entry, undefined, [...path, at]))),
    ...after.flatMap((entry, at) => differing(each, before[partners[at]], entry, [...path, at])),
  ];
}
