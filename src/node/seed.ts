import { randomInt } from 'node:crypto';

/** For dice that must not come out as they did last time. It is short enough to type again. */
export const freshSeed = (): string => String(randomInt(1e8, 1e9));
