import { setImmediate } from 'node:timers/promises';
import { laneHere } from '../engine/executor.ts';

/** What each simulating thread runs. Without the pause, one job's result would wait for the next job to end. */
export default laneHere(setImmediate);
