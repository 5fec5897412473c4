import { isDeepStrictEqual } from 'node:util';
import { changesIn } from '../analysis/axis.ts';
import { atPoint } from '../analysis/points.ts';
import type { TuneResult } from '../analysis/tune.ts';
import { editedInPlace } from '../scenario/in-place.ts';
import { loadScenario } from '../scenario/load.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { writeScenario } from '../scenario/write.ts';
import { InputError } from '../text/problems.ts';
import { isTaken, targetOf } from './destination.ts';
import { DiskFiles } from './files.ts';
import { writeWhole } from './write.ts';

/** A scenario is someone's work, so none is ever replaced. Ask before a long search, as well as after. */
export function refuseUnlessNew(path: string): void {
  const refuse = (message: string) => new InputError([{ message, place: { source: `--save ${path}` } }]);
  if (!/\.ya?ml$/i.test(path)) throw refuse('A scenario is saved as YAML. Give it a name that ends in .yaml.');
  if (isTaken(targetOf(path))) throw refuse('This file already exists, and was left alone. Give a new name.');
}

/** Writes the tuned scenario as a new file, with the comments of the one that it came from. False if there is no match. */
export function saveFirstMatch(draft: Scenario, { axes, matches }: TuneResult, path: string): boolean {
  if (matches.length === 0) return false;
  const scenario = atPoint(draft, changesIn(matches[0].set, axes));
  refuseUnlessNew(path);
  writeWhole(path, withOnlyValuesChanged(scenario, path) ?? writeScenario(scenario, scenario.places.text));
  return true;
}

/** This keeps the layout, and the names of other files, but serves only if it means the same from its new place. */
function withOnlyValuesChanged({ name, data, places }: Scenario, path: string): string | undefined {
  const { text } = places;
  if (text === undefined) return undefined;
  const read = (source: string, text: string) => loadScenario(name, { source, text }, new DiskFiles());
  try {
    const edited = editedInPlace(text, read(places.value.source, text), data);
    return edited !== undefined && isDeepStrictEqual(read(path, edited).data, data) ? edited : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
