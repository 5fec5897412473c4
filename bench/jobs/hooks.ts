// A short hook on each dose, beside the same scenario without it.
import { readFileSync } from 'node:fs';
import { command } from '../commands.ts';
import type { Job } from '../job.ts';

const RULES = ['saving-throw', 'tolerance'];

const dosing = readFileSync('bench/dosing.yaml', 'utf8');
const run = (files: Record<string, string>) =>
  command('run dosing.yaml --characters 300000 --threads 1 --no-report', files);

export default RULES.map(
  (rule): Job => ({
    name: `hooks/${rule}`,
    measure: run({
      'dosing.yaml': `extends: rule.yaml\n${dosing}`,
      'rule.yaml': readFileSync(`scenarios/rules/${rule}.yaml`, 'utf8'),
    }),
    against: { label: 'the same doses with no hook', measure: run({ 'dosing.yaml': dosing }) },
    limit: (against) => 3 * against,
  }),
);
