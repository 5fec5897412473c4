// Times each model beside the tests' plain reference. Each gets a process of its own, as it would from the command line.
import { execFileSync } from 'node:child_process';
import { build } from 'esbuild';

const outfile = 'node_modules/.cache/athanor/measure.mjs';
await build({
  entryPoints: ['bench/measure.ts'],
  outfile,
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
for (const section of ['dosing', 'brewing', 'casting'])
  execFileSync(process.execPath, [outfile, section], { stdio: 'inherit' });
