import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { folderWith } from '../support/command.ts';

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const install = (cwd, ...args) => run(cwd, 'npm', 'install', '--no-audit', '--no-fund', ...args);
const project = (files = {}) => folderWith({ 'package.json': { type: 'module' }, ...files });

let tarball;

beforeAll(() => {
  const folder = folderWith();
  tarball = join(folder, run('.', 'npm', 'pack', '--silent', '--pack-destination', folder).trim().split('\n').at(-1));
});

/** The run is big enough to start a second thread. */
function expectToWork(command, folder) {
  run(folder, command, 'init', 'dosing');
  expect(run(folder, command, 'run', 'dosing.yaml', '--characters', '2,000,000', '--threads', '2')).toContain('90.6%');
  expect(readFileSync(join(folder, 'reports/dosing.html'), 'utf8')).toContain('id="engine"');
}

test('from the tarball, the command runs and the library imports with its types', () => {
  const program =
    "import { risk, type RiskResult } from 'athanor';\nconst result: RiskResult = await risk({ level: 5, force: 4, fatigue: 5 });\n// @ts-expect-error\nresult.nothing;\nexport const dose: number | null = result.median_dose;";
  const folder = project({ 'use.ts': program });
  install(folder, tarball);
  expectToWork(join(folder, 'node_modules/.bin/athanor'), folder);
  run(folder, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2023', 'use.ts');
  expect(
    run(folder, process.execPath, '--input-type=module', '-e', "console.log(String((await import('./use.js')).dose))"),
  ).toBe('4\n');
});

test('from the tarball, globally', () => {
  const [prefix, folder] = [folderWith(), folderWith()];
  install(folder, '--global', '--prefix', prefix, tarball);
  expectToWork(join(prefix, 'bin/athanor'), folder);
});

test('from a git URL', () => {
  const [repository, folder] = [folderWith(), project()];
  for (const file of run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
    .split('\0')
    .filter(Boolean))
    cpSync(file, join(repository, file));
  run(repository, 'git', 'init');
  run(repository, 'git', 'add', '.');
  run(repository, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'Snapshot');
  install(folder, `git+${pathToFileURL(repository)}`);
  expectToWork(join(folder, 'node_modules/.bin/athanor'), folder);
});
