import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { changesIn } from '../analysis/axis.ts';
import { atPoint } from '../analysis/points.ts';
import type { TuneResult } from '../analysis/tune.ts';
import { editedInPlace } from '../scenario/in-place.ts';
import { loadScenario } from '../scenario/load.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { writeChanges, writeScenario } from '../scenario/write.ts';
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
  writeWhole(path, asEditedDraft(scenario, path) ?? writeScenario(scenario, scenario.places.text));
  return true;
}

/** These keep the links to other files, and the first the layout too. Each serves only if it reads back as meant. */
function asEditedDraft({ name, data, places }: Scenario, path: string): string | undefined {
  const { text } = places;
  if (text === undefined) return undefined;
  const { source } = places.value;
  const read = (source: string, text: string) => loadScenario(name, { source, text }, new DiskFiles());
  const rename = (file: string) =>
    isAbsolute(file) ? file : relative(dirname(path), join(dirname(source), file)).replaceAll(sep, '/');
  const edits = [
    (draft: Scenario) => editedInPlace(text, draft, data),
    (draft: Scenario) => writeChanges(text, draft.data, data, rename),
  ];
  for (const edit of edits) {
    try {
      const edited = edit(read(source, text));
      if (edited !== undefined && isDeepStrictEqual(read(path, edited).data, data)) return edited;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}
