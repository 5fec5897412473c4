import { setFlagsFromString } from 'node:v8';

// These hold for the whole process, so the command sets them and the library does not.

/** Reading scenarios and drawing charts are over before optimising them could pay, and it takes a core from the work. */
export function optimiseSparingly(): void {
  setFlagsFromString('--interrupt-budget=300000');
}

/** The rules are many small functions, and V8 by default stops inlining long before one event's worth of them. */
export function optimiseEagerly(): void {
  setFlagsFromString('--interrupt-budget=70000');
  setFlagsFromString('--max-inlined-bytecode-size=1500');
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=6000');
  setFlagsFromString('--max-inlined-bytecode-size-absolute=20000');
}
