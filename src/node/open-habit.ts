import { questionLayer, type RiskQuestion } from '../analysis/question.ts';
import { type Data, type Overrides, valueAt } from '../input/data.ts';
import { assemble } from '../scenario/load.ts';
import { stack } from '../scenario/merge.ts';
import type { Layer } from '../scenario/places.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { importTables } from '../scenario/tables/import.ts';
import { fold } from '../text/names.ts';
import { InputError } from '../text/problems.ts';
import { list } from '../text/wording.ts';
import type { DiskFiles } from './files.ts';
import { layerOf, namesIn, type Tables } from './open-question.ts';

export type HabitQuestion = Partial<RiskQuestion> & Pick<Tables, 'party' | 'substances' | 'take'>;

const LISTS = ['addicted_to', 'addicted_before'];

/** Makes a scenario of a habit that is given by its figures or by tables, with no scenario and no log. */
export function openHabit(question: HabitQuestion, files: DiskFiles): Scenario {
  const { level, force, fatigue, party, substances } = question;
  const take = namesIn(question.take);
  const isDefined = substances === undefined ? level !== undefined && force !== undefined : take.length > 0;
  if (!isDefined || (fatigue ?? party) === undefined)
    throw new InputError(
      'Give --level, --force and --fatigue, as in: athanor risk --level 5 --force 4 --fatigue 5. --party can stand in for the fatigue, and --substances with --take for the figures. Or give a scenario or a dose log.',
    );
  if ((level ?? force) !== undefined && take.length > 1)
    throw new InputError('--level and --force are for one substance. For a mix, define each under --substances.');
  const layer = stack([questionLayer(question, take), layerOf({ party, substances }, undefined, 'risk')]);
  const name = take.join(' + ') || 'risk';
  if (party === undefined) return assemble(name, layer, files);

  const others = substances === undefined ? otherAddictions(layer, files) : [];
  const undefinedOnes = Object.fromEntries(others.map((name) => [name, { level: 0, force: 0 }]));
  const defining = { data: { dosing: { substances: undefinedOnes } }, places: layer.places };
  const scenario = assemble(name, stack([defining, layer]), files);
  const advice = take.length > 0 ? '' : ' If the habit is of one of them, name it with --take.';
  const note = `The party's addictions to ${list(others)} are taken to be to other substances.${advice}`;
  return {
    ...scenario,
    data: { ...scenario.data, variants: withFlagsKept(scenario.data) },
    notes: [...scenario.notes, ...(others.length > 0 ? [note] : [])],
  };
}

const membersOf = (data: unknown) => Object.entries((valueAt(data, ['variants']) ?? {}) as Record<string, Overrides>);

/** What the party's table says they are or were addicted to, where nothing defines it. */
function otherAddictions(layer: Layer, files: DiskFiles): string[] {
  const defined = Object.keys(valueAt(layer.data, ['dosing', 'substances']) as Data).map(fold);
  const named = membersOf(importTables(layer, files)?.data).flatMap(([, set]) =>
    LISTS.flatMap((key) => (set[`dosing.${key}`] ?? []) as unknown[]).map(String),
  );
  return [...new Map(named.map((name) => [fold(name), name]))].flatMap(([key, name]) =>
    defined.includes(key) ? [] : name,
  );
}

/** A member's own addictions would replace those that the flags give everyone. */
function withFlagsKept(data: Data): Record<string, Overrides> {
  const joined = (set: Overrides, key: string) => {
    const all = [valueAt(data, ['dosing', key]) ?? [], set[`dosing.${key}`] ?? []].flat().map(String);
    return [`dosing.${key}`, [...new Map(all.map((name) => [fold(name), name])).values()]];
  };
  return Object.fromEntries(
    membersOf(data).map(([name, set]) => {
      const own = LISTS.filter((key) => set[`dosing.${key}`] !== undefined);
      return [name, { ...set, ...Object.fromEntries(own.map((key) => joined(set, key))) }];
    }),
  );
}
