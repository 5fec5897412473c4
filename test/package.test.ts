import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { athanor, folderWith } from './support/command.ts';
import { hunger } from './support/scenarios.ts';

const read = (path) => readFileSync(path, 'utf8');
const librariesIn = (notices) =>
  [...notices.matchAll(/== (.+) ==$/gm)].flatMap(([, names]) => names.split(', ').map((name) => name.split(' ')[0]));

test('the package asks for the releases of Node that the README does', () => {
  const [, early, late] = read('README.md').match(/With Node (\S+) or a later \d+, or with (\S+) or later/);
  expect(JSON.parse(read('package.json')).engines.node).toBe(`^${early} || >=${late}`);
});

test('dist/ has the notices of the libraries in the command, and of those that they bring in', () => {
  expect(librariesIn(read('dist/NOTICES.txt'))).toEqual(expect.arrayContaining(['commander', 'ansi-regex', 'vega']));
});

test('a report has the notices of the libraries in it, and of no others', () => {
  const folder = folderWith({ 'a.yaml': { ...hunger(), characters: 10 } });
  const [live, still] = [[], ['--static']].map((flags) => {
    athanor(['run', 'a.yaml', '--out', 'a.html', ...flags], folder);
    return read(join(folder, 'a.html')).match(/<details id="licences">.*?<\/details>/s)[0];
  });
  expect(librariesIn(live)).toEqual(expect.arrayContaining(['vega', 'vega-lite', 'd3-scale', 'yaml', 'zod']));
  expect(live).toMatch(/== seedrandom [^=]+==[^=]+Johannes Baagøe[^=]+Permission is hereby granted/);
  expect(librariesIn(live)).not.toContain('commander');
  expect(still).toContain('University of Washington');
  expect(librariesIn(still)).not.toContain('zod');
});
