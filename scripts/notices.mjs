// The licence notices of the libraries whose code ends up in a bundle.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import license from 'rollup-plugin-license';

/** For a library with no licence file: the file that we bundle, which opens with its notice. */
const NOTICE_IN_SOURCE = { seedrandom: 'seedrandom/lib/alea.js' };

/** A plugin for one build. It adds each library that is left after tree shaking to `libraries`. */
export const listInto = (libraries) =>
  license({ thirdParty: { multipleVersions: true, output: (found) => libraries.push(...found) } });

/** Libraries with the very same notice share one copy of it. */
export function noticesOf(libraries) {
  const names = new Map();
  for (const library of libraries.toSorted((a, b) => a.name.localeCompare(b.name, 'en'))) {
    const notice = noticeOf(library).replaceAll('\r', '').trim();
    names.set(notice, (names.get(notice) ?? new Set()).add(`${library.name} ${library.version}`));
  }
  return [...names].map(([notice, own]) => `== ${[...own].join(', ')} ==\n\n${notice}\n`).join('\n');
}

function noticeOf({ name, licenseText, noticeText }) {
  if (licenseText) return [licenseText, noticeText].filter(Boolean).join('\n');
  if (!NOTICE_IN_SOURCE[name]) throw new Error(`${name} has no licence file. Add it to NOTICE_IN_SOURCE.`);
  const source = readFileSync(createRequire(import.meta.url).resolve(NOTICE_IN_SOURCE[name]), 'utf8');
  return source.match(/^(\/\/.*|\s)+/)[0].replace(/^\/\/ ?/gm, '');
}
