import { setFlagsFromString } from 'node:v8';
import type { Task } from '../engine/executor.ts';

/** Deep inlining makes code slower to compile, which only a task of this many events pays back. */
const WORTH_INLINING = 10_000_000;

/** V8's flags hold for the whole process, so the command sets them and the library does not. */
export function tuneCompilerFor({ events, isOneLoop }: Task): void {
  const isBig = events > WORTH_INLINING;
  const flags = {
    // Reading scenarios and drawing charts are over before optimising them could pay, and it takes a core from the work.
    'interrupt-budget': isBig ? 70_000 : 300_000,
    // All of an event then goes inline into the clock's loop. Inlining only what loops call spares
    // V8 from compiling it all again for each function on the way there.
    'min-inlining-frequency': isBig && isOneLoop ? 1.1 : 0.15,
    // The rules are many small functions, and V8 by default stops inlining long before one event's worth of them.
    ...(isBig && {
      'max-inlined-bytecode-size': 1500,
      'max-inlined-bytecode-size-cumulative': 6000,
      'max-inlined-bytecode-size-absolute': 20_000,
    }),
  };
  for (const [name, value] of Object.entries(flags)) setFlagsFromString(`--${name}=${value}`);
}
