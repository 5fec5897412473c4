import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Piscina } from 'piscina';
import { type Executor, type Lane, laneHere } from '../engine/executor.ts';
import { LIMITS } from '../text/limits.ts';
import { InputError } from '../text/problems.ts';
import { MachineError } from './faults.ts';

/** Fewer events than this are done before a thread could start and warm up. */
const WORTH_A_POOL = 10_000_000;
const MOST_BY_DEFAULT = 8;

/** The main thread works too, so the pool has one fewer than the count. It starts at the first task that is big enough. */
export class Threads {
  private pool?: Promise<Piscina>;

  constructor(private readonly count = Math.min(availableParallelism(), MOST_BY_DEFAULT)) {
    if (Number.isInteger(count) && count >= 1 && count <= LIMITS.threads) return;
    throw new InputError(`--threads takes a whole number from 1 to the limit of ${LIMITS.threads}, not ${count}.`);
  }

  readonly executor: Executor = (work) => {
    const here = laneHere(() => setImmediate());
    if (this.count === 1 || (work < WORTH_A_POOL && !this.pool)) return [here];
    this.pool ??= this.startPool();
    const lane = this.pool.then(laneOf);
    // Each thread has a second job waiting, so that it is not idle while the main thread is busy with its own.
    return [here, ...Array<Promise<Lane>>(2 * (this.count - 1)).fill(lane)];
  };

  async close(): Promise<void> {
    await (await this.pool)?.destroy();
  }

  private async startPool(): Promise<Piscina> {
    const { Piscina } = await import('piscina');
    const threads = this.count - 1;
    const filename = new URL('./thread.js', import.meta.url).href;
    const pool = new Piscina({
      filename,
      minThreads: threads,
      maxThreads: threads,
      concurrentTasksPerWorker: 2,
      recordTiming: false,
    });
    // A thread's death also rejects its tasks, which is where it is reported.
    return pool.on('error', () => {});
  }
}

async function laneOf(pool: Piscina): Promise<Lane> {
  const send = (task: unknown) =>
    pool.run(task).catch((error: Error) => {
      throw new MachineError(`A worker thread stopped: ${error.message}. Try again with --threads 1.`);
    });
  await send(null);
  return send;
}
