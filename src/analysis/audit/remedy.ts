import type { Overrides } from '../../input/data.ts';
import { range, tidy } from '../../text/numbers.ts';
import { middleOf } from '../axis.ts';
import type { Effect, Probe } from './probe.ts';
import type { Suspicion } from './search.ts';

/** A flaw is gone once its two sides are this close. */
const GONE = 0.08;
const MOST_STEPS = 5;

/** The smallest change to one rule or number of the flaw's section that closes the gap between its two sides. */
export async function findRemedy(
  probe: Probe,
  suspicion: Suspicion,
  isExploit: boolean,
): Promise<Overrides | undefined> {
  const { stake, from, to } = suspicion;
  const section = stake.metric.split('.')[0];
  const levers = probe.settings.filter(
    // A character's attributes and schedule are not the designer's to set.
    ({ path, declared }) =>
      path.startsWith(`${section}.`) &&
      !path.includes('.schedule.') &&
      declared.leaf !== 'spread' &&
      !(path in from.set) &&
      !(path in to.set),
  );
  const numbers = range(1, MOST_STEPS).map((steps) =>
    levers.flatMap(({ path, value, declared: { slider, isFavourite } }) => {
      const here = middleOf(value);
      if (!slider || !isFavourite || here === undefined) return [];
      // Level or force 0 would remove the flaw by removing the drug.
      const values = [-steps, steps]
        .map((count) => tidy(here + count * slider[2]))
        .filter((one) => one > slider[0] && one <= slider[1]);
      return values.map((one) => ({ [path]: one }));
    }),
  );
  const rulings = levers
    .filter(({ declared }) => declared.origin === 'ruling' && declared.leaf === 'flag')
    .map(({ path, value }) => ({ [path]: value !== true }));
  for (const change of [rulings, ...numbers].flat()) {
    const [gap] = await probe.compare({ ...change, ...from.set }, { ...change, ...to.set }, [stake]);
    if (gap && isClosed(gap, isExploit) && (isExploit || !(await harmsBoth(probe, change, suspicion)))) return change;
  }
  return undefined;
}

/** An exploit is also gone if it has come to cost more than it saves. */
export const isClosed = ({ size, isWorse }: Effect, isExploit: boolean): boolean =>
  size < GONE || (isExploit && isWorse);

/** Making both sides as bad as the worse one closes the gap too. That cures an exploit, and nothing else. */
async function harmsBoth(probe: Probe, change: Overrides, { stake, from, to }: Suspicion): Promise<boolean> {
  const [flaw] = await probe.compare(from.set, to.set, [stake]);
  const better = flaw.isWorse ? from : to;
  const [effect] = await probe.compare(better.set, { ...change, ...better.set }, [stake]);
  return effect === undefined || (effect.isWorse && effect.size > GONE);
}
