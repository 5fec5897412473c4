import { setFlagsFromString } from 'node:v8';

/**
 * The rules are many small functions, and V8 by default stops inlining long before one event's worth of them.
 * This holds for the whole process, so the command does it and the library does not.
 */
export function allowDeepInlining(): void {
  setFlagsFromString('--max-inlined-bytecode-size=1500');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=6000');
  setFlagsFromString('--max-inlined-bytecode-size-absolute=20000');
}
