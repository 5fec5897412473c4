import { mean } from 'simple-statistics';
import type { Dial, Stake } from '../../models/leads.ts';
import { formatEstimate } from '../../tally/measure.ts';
import { range, tidy } from '../../text/numbers.ts';
import { middleOf } from '../axis.ts';
import type { Probe } from './probe.ts';
import { largest, type Search, type Suspicion } from './search.ts';

const LEAST = 0.3;
const REACH = 2;

export const cliff: Search = {
  kind: 'cliff',
  looksFor: 'a small change of interval, attribute or setting with a large effect',
  tries: 90,
  most: 5,
  gravity: 0.9,
  isTunable: true,
  async find(probe) {
    const own = probe.leads.flatMap(({ dials = [] }) => dials);
    const found: Suspicion[] = [];
    for (const dial of [
      ...own,
      ...declaredDials(probe).filter(({ path }) => !own.some((other) => other.path === path)),
    ]) {
      for (const stake of probe.stakes) {
        const steep = await steepSteps(probe, dial, stake, own.includes(dial));
        const explained = steep.filter(({ from, to }) =>
          dial.aside?.(from.set[dial.path] as number, to.set[dial.path] as number, stake.metric),
        );
        found.push(...new Set([...largest(steep), ...largest(explained)]));
      }
    }
    // Metrics that fall off the same step tell one story, unless the section has something to add.
    const stories = found
      .sort((a, b) => b.size - a.size)
      .map(({ to, stake }) => JSON.stringify([to.set, probe.measure(stake.metric).isHeadline]));
    return found.filter((_, at) => stories.indexOf(stories[at]) === at);
  },
};

/** The numbers that people tune, a couple of steps either way. */
function declaredDials({ settings }: Probe): Dial[] {
  return settings.flatMap(({ path, label, value, declared: { slider, isFavourite, leaf, otherReadings } }) => {
    const here = middleOf(value);
    if (!slider || !isFavourite || leaf === 'time' || otherReadings || here === undefined) return [];
    const values = range(-REACH, REACH)
      .map((steps) => tidy(here + steps * slider[2]))
      .filter((one) => one >= slider[0]);
    return [{ path, label, steps: values.slice(1).map((one, at): [number, number] => [values[at], one]) }];
  });
}

async function steepSteps(
  probe: Probe,
  { path, label, steps, aside }: Dial,
  stake: Stake,
  isOwn: boolean,
): Promise<Suspicion[]> {
  const sizes: number[] = [];
  for (const [from, to] of steps)
    sizes.push((await probe.compare({ [path]: from }, { [path]: to }, [stake]))[0]?.size ?? 0);
  const { label: what, unit, name } = probe.measure(stake.metric);
  return steps.flatMap(([from, to], at) => {
    // On a steady slope, no step is a cliff. Steps of an hour are each one on their own.
    const others = (typeof from === 'string' && isOwn) || steps.length === 1 ? 0 : mean(sizes.toSpliced(at, 1));
    if (sizes[at] < LEAST || sizes[at] < 2 * others) return [];
    const side = (value: string | number) => ({ label: `${label} ${value}`, set: { [path]: value } });
    return {
      stake,
      from: side(from),
      to: side(to),
      size: sizes[at],
      least: LEAST * 0.8,
      tell(before, after) {
        const [a, b] = [before, after].map((metrics) => formatEstimate(metrics[name], unit));
        return `One small step of ${label}, from ${from} to ${to}, takes ${what} from ${a} to ${b}. ${aside?.(from, to, name) ?? ''}`.trim();
      },
    } satisfies Suspicion;
  });
}
