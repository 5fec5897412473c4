// From a slider's move to the new headline: the first move, and one that interrupts the run before it.
import type { Job } from '../job.ts';
import { sliderMove } from '../slider.ts';

const jobsFor = (name: string, label: string, limit: number): Job[] => [
  { name: `slider/${name}/first`, measure: sliderMove(`scenarios/${name}.yaml`, label, 2), limit: () => limit },
  { name: `slider/${name}/next`, measure: sliderMove(`scenarios/${name}.yaml`, label, 2, 4), limit: () => limit },
];

export default [...jobsFor('hunger', 'hunger level', 100), ...jobsFor('campaign', 'wakeroot level', 250)];
