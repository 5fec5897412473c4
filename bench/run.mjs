// Runs the jobs in jobs/: all of them, or those named. With --list, it only names them.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'rolldown';
import { median } from 'simple-statistics';
import { grammars } from '../scripts/grammars.mjs';

const RUNS = 5;
/** Built jobs must lie where they can import the libraries. */
const CACHE = 'node_modules/.cache';

async function loadJobs() {
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(`${CACHE}/athanor-`);
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const jobs = [];
  for (const name of readdirSync('bench/jobs').sort()) {
    const path = resolve(folder, `${name}.mjs`);
    const output = { file: path, codeSplitting: false };
    await build({ input: `./bench/jobs/${name}`, platform: 'node', plugins: [grammars()], external: /^[^./]/, output });
    const file = pathToFileURL(path).href;
    jobs.push(...(await import(file)).default.map((job) => ({ ...job, file })));
  }
  return jobs;
}

/** Each run has a process of its own, as from the command line. The sides take turns, so that noise falls on both. */
function mediansOf({ file, name, against }) {
  const sides = against ? ['own', 'against'] : ['own'];
  const take = (side) => Number(execFileSync(process.execPath, ['bench/take.mjs', file, name, side]));
  const runs = Array.from({ length: RUNS }, () => sides.map(take));
  return sides.map((_, at) => median(runs.map((run) => run[at])));
}

function describe({ name, measure: { unit }, against, limit }, own, other, isOver) {
  const digits = (value) => Number(value.toPrecision(3));
  const ratio = own < other / 2 ? `1/${digits(other / own)} of` : `${digits(own / other)}×`;
  return [
    `${name}: ${digits(own)} ${unit}`,
    against && `${ratio} the ${digits(other)} with ${against.label}`,
    limit && `${isOver ? 'OVER' : 'within'} the limit of ${digits(limit(other))}`,
  ]
    .filter(Boolean)
    .join(', ');
}

const { values, positionals: wanted } = parseArgs({ options: { list: { type: 'boolean' } }, allowPositionals: true });
const all = await loadJobs();
const isNamed = (job, name) => `${job.name}/`.startsWith(`${name}/`);
const unknown = wanted.find((name) => !all.some((job) => isNamed(job, name)));
if (unknown !== undefined) {
  console.error(`There is no job "${unknown}". --list names them.`);
  process.exit(2);
}
const jobs = all.filter((job) => wanted.length === 0 || wanted.some((name) => isNamed(job, name)));
if (values.list) console.log(jobs.map(({ name }) => name).join('\n'));
else {
  console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}; medians of ${RUNS}`);
  for (const job of jobs) {
    const [own, other] = mediansOf(job);
    const isOver = job.limit !== undefined && !(own <= job.limit(other));
    if (isOver) process.exitCode = 1;
    console.log(describe(job, own, other, isOver));
  }
}
