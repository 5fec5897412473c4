import { fields } from '../../input/containers.ts';
import { type Data, type Overrides, valueAt } from '../../input/data.ts';
import { Colleges, collegeKey } from '../../rules/magic/colleges.ts';
import { tagsOf } from '../../rules/magic/spell-tags.ts';
import { Traits } from '../../rules/magic/traits.ts';
import { LIMITS } from '../../text/limits.ts';
import { formatPath, InputError, readAt } from '../../text/problems.ts';
import { list } from '../../text/wording.ts';
import type { Files, Imported } from '../imports.ts';
import { parse } from '../normalise.ts';
import { type Layer, placesAt } from '../places.ts';
import { within } from '../scenario.ts';
import { sheetFields } from '../schema.ts';
import { kitFrom } from './equipment.ts';
import { readGcs } from './file.ts';
import { Pool, type PooledSpell } from './pool.ts';

const sheetSchema = fields(sheetFields, { about: 'The GCS files of a caster.' });

/** Turns a scenario's sheet and libraries into its casting section. With no sheet or spells, a library is the caster's. */
export function importCaster(own: Layer, files: Files): Imported | undefined {
  const given = (key: string) => valueAt(own.data, ['casting', key]);
  const places = placesAt(own.places, ['casting']);
  const named = within({ places }, () => parse(sheetSchema, { sheet: given('sheet'), library: given('library') }));
  const read = (path: string, ...keys: (string | number)[]) => {
    const place = placesAt(places, keys).value;
    return readGcs(readAt(place, () => files.read(path, place.source, LIMITS.sheetMegabytes)));
  };
  const sheet = named.sheet === undefined ? undefined : read(named.sheet, 'sheet');
  const libraries = (named.library ?? []).map((path, index) => read(path, 'library', index));
  if (!sheet && libraries.length === 0) return undefined;

  const place = { source: (sheet ?? libraries[0]).source };
  const pool = new Pool(
    sheet?.spells ?? [],
    libraries.flatMap(({ spells }) => spells),
    sheet?.traits ?? [],
  );
  const isCast = ({ isKnown }: PooledSpell) => isKnown || (!sheet && given('spells') === undefined);
  const cast = pool.spells.filter(isCast);
  if (cast.length === 0 && given('spells') === undefined)
    throw new InputError([{ message: 'This file has no spells.', place }]);
  const guesses = new Guesses();
  const chainOf = (spell: PooledSpell) => ({
    college: spell.colleges,
    requires: pool.requirementsOf(spell),
    tags: tagsOf(spell.name, spell.row.spell_class),
  });
  const spells = Object.fromEntries(
    cast.map((spell) => [spell.name, { ...chainOf(spell), ...guesses.figuresOf(spell) }]),
  );
  const background = pool.spells.filter((spell) => !isCast(spell)).map((spell) => [spell.name, chainOf(spell)]);
  const kit = kitFrom(sheet?.equipment ?? []);
  const casting: Data = {
    energy: sheet?.fatigue === undefined ? undefined : Math.max(0, Math.floor(sheet.fatigue)),
    advantages: [...new Set(sheet?.traits.flatMap(({ name, children }) => (children || !name?.trim() ? [] : name)))],
    spells,
    background_spells: Object.fromEntries([...background, ...[...pool.dangling].map((name) => [name, {}])]),
    kit: kit.length > 0 ? kit : undefined,
  };
  const supplied = Object.keys(valueAt(own.data, ['colleges']) ?? {}).map(collegeKey);
  const bundled = new Colleges(new Traits());
  const listless = [...new Set(cast.flatMap(({ colleges }) => colleges))].filter((college) => !bundled.has(college));
  const unsupplied = listless.filter((college) => !supplied.includes(college));
  const say = (names: string[], sentence: (names: string) => string) =>
    names.length > 0 ? [sentence(list(names))] : [];
  return {
    data: {
      title: sheet?.name,
      casting,
      colleges: Object.fromEntries(listless.map((college) => [college, { list: [] }])),
    },
    places: {
      value: place,
      children: new Map([
        ['casting', { value: place, children: new Map(Object.keys(casting).map((key) => [key, { value: place }])) }],
      ]),
    },
    assumed: guesses.assumed,
    notes: [
      ...say(
        guesses.costs,
        (names) => `The cost is no plain number for ${names}: its first figure, or else 1, is assumed.`,
      ),
      ...say(
        guesses.times,
        (names) => `The casting time is no plain time for ${names}: its first figure, or else 1 second, is assumed.`,
      ),
      ...say(
        sheet ? guesses.skills : [],
        (names) => `The sheet gives no skill for ${names}, so casting.skill is assumed.`,
      ),
      ...say(
        pool.treeless,
        (names) =>
          `No prerequisites are given for ${names}, so none are assumed.${libraries.length > 0 ? '' : ' A spell library (--library) can supply them.'}`,
      ),
      ...say(
        kit.map(({ item }) => item),
        (names) => `Equipment taken for ingredients, going by its name: ${names}.`,
      ),
      'Which spells are harmful, light, repair and so on is assumed from their names.',
    ],
    warnings: [
      ...say(
        unsupplied,
        (names) =>
          `No ingredient list exists for ${names}, so nothing counts for those spells. Supply one under "colleges".`,
      ),
      ...say(
        pool.danglingBehind(cast),
        (names) => `Required but defined nowhere, so each counts as one spell: ${names}.`,
      ),
    ].map((message) => ({ message, place })),
  };
}

/** Reads a spell's free text, and keeps track of where it had to guess. */
class Guesses {
  readonly assumed: Overrides = {};
  readonly costs: string[] = [];
  readonly times: string[] = [];
  readonly skills: string[] = [];

  figuresOf({ name, row: { casting_cost = '', casting_time = '', spell_class = '', calc } }: PooledSpell) {
    const cost = Number(casting_cost.replace(/(\d),(\d{3})/g, '$1$2').match(/\d{1,9}/)?.[0] ?? 1);
    const [, amount = 1, unit = 'sec'] =
      casting_time.toLowerCase().match(/(\d{1,4})[\d-]* ?(sec|min|hr|hour|day)/) ?? [];
    const time = `${amount} ${unit}`;
    if (!/^[\d,]+$/.test(casting_cost.trim())) this.guess(this.costs, name, 'cost', cost);
    if (!/^\d+ ?[a-z]+\.?$/i.test(casting_time.trim()) && !/blocking/i.test(spell_class))
      this.guess(this.times, name, 'time', time);
    if (calc?.level === undefined) this.skills.push(name);
    return { cost, time, skill: calc?.level === undefined ? undefined : Math.floor(calc.level) };
  }

  private guess(names: string[], name: string, key: string, value: unknown): void {
    names.push(name);
    this.assumed[formatPath(['casting', 'spells', name, key])] = value;
  }
}
