import { type Data, valueAt } from '../input/data.ts';
import type { Path } from '../text/problems.ts';
import { replaceAt } from './overrides.ts';

/** A file's own data, with each other file that it names called by a new name, for saving it in another folder. */
export function withFilesRenamed(own: Data, rename: (file: string) => string): Data {
  const entriesOf = (path: Path) => Object.keys(valueAt(own, path) ?? {});
  const paths: Path[] = [
    ...[['extends'], ['casting', 'library']].flatMap((list) => entriesOf(list).map((at) => [...list, Number(at)])),
    ...entriesOf(['tables']).map((table) => ['tables', table, 'file']),
    ['casting', 'sheet'],
  ];
  return paths
    .filter((path) => valueAt(own, path) !== undefined)
    .reduce((data, path) => replaceAt(data, path, rename(String(valueAt(own, path)))) as Data, own);
}
