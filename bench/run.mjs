// Times each model beside the tests' plain reference. Each gets a process of its own, as it would from the command line.
import { execFileSync } from 'node:child_process';
import { build } from 'rolldown';

const outfile = 'node_modules/.cache/athanor/measure.mjs';
await build({ input: './bench/measure.ts', platform: 'node', external: /^[^./]/, output: { file: outfile } });
for (const section of ['dosing', 'brewing', 'casting'])
  execFileSync(process.execPath, [outfile, section], { stdio: 'inherit' });
