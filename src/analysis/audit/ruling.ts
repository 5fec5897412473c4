import type { Setting } from '../../scenario/settings.ts';
import { fromTo } from '../verdict.ts';
import { AS_WRITTEN, largest, type Search, type Suspicion } from './search.ts';

const LEAST = 0.04;

export const ruling: Search = {
  kind: 'ruling',
  looksFor: 'rulings and assumed numbers that change the answer',
  tries: 50,
  most: 8,
  gravity: 0.55,
  async find(probe) {
    const found: Suspicion[] = [];
    for (const setting of probe.settings) {
      const { path, value, declared } = setting;
      const readings: Suspicion[] = [];
      for (const reading of otherReadingsOf(setting)) {
        const set = { [path]: reading };
        // A section's stakes are in order of importance, so the first that moves is the one to tell.
        const effects = await probe.compare({}, set);
        const stake = probe.stakes.find((one) =>
          effects.some((effect) => effect.stake === one && effect.size >= LEAST),
        );
        if (stake === undefined) continue;
        const { metric } = stake;
        const nature = declared.origin === 'ruling' ? 'a ruling' : 'assumed';
        readings.push({
          stake,
          from: AS_WRITTEN,
          to: { label: `${setting.label}: ${reading}`, set },
          size: effects.find((effect) => effect.stake === stake)?.size ?? 0,
          least: LEAST * 0.8,
          tell: (before, after) =>
            `${path} is ${nature}, and it matters: "${reading}" in place of "${value}" sends ${fromTo(probe.measure(metric), before[metric], after[metric])}.`,
        });
      }
      for (const chief of largest(readings)) {
        const isWorse = async ({ to }: Suspicion) => (await probe.compare({}, to.set, [chief.stake]))[0].isWorse;
        const opposed: Suspicion[] = [];
        for (const other of readings) if ((await isWorse(other)) !== (await isWorse(chief))) opposed.push(other);
        found.push({ ...chief, opposite: largest(opposed)[0]?.to });
      }
    }
    return found;
  },
};

function otherReadingsOf({ value, declared: { origin, otherReadings, choices, leaf } }: Setting): unknown[] {
  if (origin !== 'ruling' && origin !== 'assumed') return [];
  const readings: readonly unknown[] = otherReadings ?? choices ?? (leaf === 'flag' ? [true, false] : []);
  return readings.filter((reading) => String(reading) !== String(value));
}
