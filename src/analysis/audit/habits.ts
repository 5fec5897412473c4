import type { Habit } from '../../models/leads.ts';
import type { Estimates } from '../../tally/estimate.ts';
import { capital, list } from '../../text/wording.ts';
import { fromTo } from '../verdict.ts';
import { figureOf, type Probe } from './probe.ts';
import { AS_WRITTEN, type Suspicion } from './search.ts';

const LEAST = 0.25;
/** A benefit counts as kept if this much of it remains. */
const KEPT = 0.95;

const keepsBenefit = ({ keeps }: Habit, before: Estimates, after: Estimates) =>
  keeps.every((name) => figureOf(after, name) >= KEPT * figureOf(before, name));

/** The other ways of playing that leave a character much better off, or much worse: the strongest on each topic. */
export async function tryHabits(probe: Probe, wanted: 'better' | 'worse', verb: string): Promise<Suspicion[]> {
  const strongest = new Map<string, Suspicion>();
  for (const { section, habits = [], stakes } of probe.leads) {
    const costs = stakes.filter(({ metric }) => probe.measure(metric).worse === 'higher');
    for (const habit of habits.filter(({ isDeliberate }) => wanted === 'better' || !isDeliberate)) {
      const [base, changed] = [await probe.try({}), await probe.try(habit.set)];
      if (!base || !changed || !keepsBenefit(habit, base, changed)) continue;
      const effect = (await probe.compare({}, habit.set, costs)).find(
        ({ isWorse }) => isWorse === (wanted === 'worse'),
      );
      const topic = `${section} ${habit.topic}`;
      if (!effect || effect.size < LEAST || effect.size <= (strongest.get(topic)?.size ?? 0)) continue;
      const { stake, size } = effect;
      strongest.set(topic, {
        stake,
        from: AS_WRITTEN,
        to: { label: habit.change.replace(/,$/, ''), set: habit.set },
        size,
        least: LEAST * 0.8,
        tell(before, after) {
          if (!keepsBenefit(habit, before, after)) return undefined;
          const change = (name: string) => fromTo(probe.measure(name), before[name], after[name]);
          const besides = [...new Set([...habit.keeps, `${section}.spent`])].filter(
            (name) => before[name] && after[name] && probe.effect({ metric: name }, before, after).size > 0.1,
          );
          return `${capital(habit.change)} ${verb} ${change(stake.metric)}${besides.length > 0 ? `, with ${list(besides.map(change))}` : ''}.`;
        },
      });
    }
  }
  return [...strongest.values()];
}
