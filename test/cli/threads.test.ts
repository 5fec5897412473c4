import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';

// A command that ends early stops its threads while they load. Node aborts if one is then linking an ES module,
// but that is too rare to provoke at will, so the cause is tested and not the crash.
test.each(['simulator', 'painter'])('the %s thread loads without any ES module', (name) => {
  const { stdout, stderr } = spawnSync(
    process.execPath,
    ['--no-experimental-require-module', '--print', 'typeof require(process.argv[1])', resolve(`dist/${name}.cjs`)],
    { encoding: 'utf8' },
  );
  expect({ stdout, stderr }).toEqual({ stdout: 'function\n', stderr: '' });
});
