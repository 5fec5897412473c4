import { existsSync, statSync } from 'node:fs';
import { placedFault } from '../analysis/faults.ts';
import { EXIT } from './exit-status.ts';
import { reportFailure } from './failure.ts';
import type { Flags } from './options.ts';
import { Session } from './session.ts';

/** A command's own job. It returns false if a target or an expectation was not met. */
type Task = (session: Session) => Promise<boolean | undefined> | Promise<void>;

const POLL_MS = 150;

/** Does a task once; or, with `--watch`, again whenever a file that it read is saved. */
export async function perform(flags: Flags, task: Task): Promise<void> {
  for (let isFirst = true; ; isFirst = false) {
    const session = new Session({ ...flags, open: flags.open && isFirst });
    const started = Date.now();
    try {
      process.exitCode = (await task(session)) === false ? EXIT.notMet : EXIT.done;
    } catch (error) {
      process.exitCode = reportFailure(placedFault(error, session.opened));
    } finally {
      await session.close();
    }
    if (!flags.watch) return;
    console.error('\nWatching for changes. Press Ctrl-C to stop.');
    await nextSave([...session.files.paths], started);
  }
}

/** Polls, since many editors save by replacing the file, which an event-based watcher loses track of. */
function nextSave(paths: string[], since: number): Promise<void> {
  return new Promise((resolve) => {
    const stamp = (path: string) => (existsSync(path) && statSync(path, { throwIfNoEntry: false })?.ctimeMs) || 0;
    const timer = setInterval(() => {
      if (paths.some((path) => stamp(path) >= since && stamp(path) <= Date.now())) resolve(clearInterval(timer));
    }, POLL_MS);
  });
}
