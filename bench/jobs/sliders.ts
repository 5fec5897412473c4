// From a slider's move to the new headline: the first move, and one that interrupts the run before it, at once or midway.
import type { Job } from '../job.ts';
import { sliderMove } from '../slider.ts';

const MOVES = {
  first: { values: [2], gapMs: 0 },
  next: { values: [2, 4], gapMs: 0 },
  midway: { values: [2, 4], gapMs: 600 },
};

const jobsFor = (name: string, label: string, limit: number): Job[] =>
  Object.entries(MOVES).map(([move, { values, gapMs }]) => ({
    name: `slider/${name}/${move}`,
    measure: sliderMove(`scenarios/${name}.yaml`, label, values, gapMs),
    limit: () => limit,
  }));

export default [...jobsFor('hunger', 'hunger level', 100), ...jobsFor('campaign', 'wakeroot level', 250)];
