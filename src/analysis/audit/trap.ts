import type { Search } from './search.ts';
import { tryTactics } from './tactics.ts';

export const trap: Search = {
  kind: 'trap',
  looksFor: 'innocent play that is far worse than it looks',
  tries: 60,
  most: 4,
  gravity: 1,
  isTunable: true,
  find: (probe) => tryTactics(probe, 'worse', 'looks harmless, but sends'),
};
