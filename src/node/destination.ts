import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../text/problems.ts';

export const isFolder = (path: string): boolean =>
  /[/\\]$/.test(path) || (existsSync(path) && statSync(path).isDirectory());

/** Where a report goes. It may replace a web page, and nothing else. */
export function reportPathFor(name: string, out = 'reports/'): string {
  const path = isFolder(out) ? join(out, `${name}.html`) : out;
  const holdsSomething = existsSync(path) && statSync(path).isFile() && statSync(path).size > 0;
  const isPrecious =
    holdsSomething && !/\.html?$/i.test(path) && !readFileSync(path, 'utf8').startsWith('<!doctype html>');
  if (isPrecious || /\.(ya?ml|json|csv|tsv|gcs|spl)$/i.test(path)) {
    throw new InputError(
      `--out ${path}: a report is HTML, and never replaces another kind of file. Give it a name that ends in .html.`,
    );
  }
  return path;
}
