import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll } from 'vitest';

export const CLI = resolve('dist/cli.js');

const made = [];
afterAll(() => {
  for (const path of made) rmSync(path, { recursive: true, force: true });
});

/** A temporary folder with these files in it. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'athanor-'));
  made.push(folder);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof contents === 'string' || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents),
    );
  }
  return folder;
}

/** Runs the built command. */
export function athanor(args, cwd = folderWith(), nodeFlags = []) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeFlags, CLI, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1e8,
    timeout: 240_000,
  });
  return { status, stdout, stderr };
}
