import type { Engine } from '../engine/engine.ts';
import { splitAssignment } from '../scenario/paths.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { InputError, readAt } from '../text/problems.ts';
import { parseRange } from '../text/ranges.ts';
import { expectationsOf } from './check.ts';
import { findMeasures, metricOfVariant } from './metric-names.ts';
import { observationsOf, targetOf } from './observations.ts';
import { judgePlaytests } from './playtests.ts';
import { type Target, targetFor } from './targets.ts';

export interface Aim extends Target {
  /** What was observed, if the range is the averages that could have given it. */
  playtest?: {
    characters: number;
    total: number;
    /** A head count has an exact range. Which averages could give a list of figures hangs on their spread too. */
    is_range_rough: boolean;
  };
}

/** Reads each `METRIC=LOW..HIGH`. */
export function parseTargets(texts: readonly string[], scenario: Scenario): Target[] {
  return texts.flatMap((text) =>
    readAt({ source: `--target ${text}` }, () => {
      const [metric, range] = splitAssignment(text, 'dosing.addicted=30%..40%');
      return findMeasures(scenario, metric).map((measure) => targetFor(measure, parseRange(range)));
    }),
  );
}

const inFull = (target: Target, variant?: string): Target =>
  variant === undefined ? target : { ...target, metric: metricOfVariant(variant, target.metric) };

/** What the scenario itself asks for: its `expect`, and then its `observed`. */
export function aimsIn(scenario: Scenario): Aim[] {
  const aims = [
    ...expectationsOf(scenario).map(({ target, variant }) => inFull(target, variant)),
    ...observationsOf(scenario).map((one) => ({
      ...inFull(targetOf(one), one.variant),
      playtest: { characters: one.characters, total: one.total, is_range_rough: one.values.length > 0 },
    })),
  ];
  if (aims.length > 0) return aims;
  throw new InputError(
    'Say what to aim for, as in --target dosing.addicted=30%..40%, or give the scenario "expect" or "observed".',
  );
}

/** A range only steers the search towards a playtest. Whether a point fits it is what `check` would say. */
export async function verdictsOfPlaytests(aims: Aim[], scenario: Scenario, engine: Engine) {
  const first = aims.findIndex(({ playtest }) => playtest);
  const playtests = first < 0 ? [] : await judgePlaytests(observationsOf(scenario), engine);
  return aims.map((_, at) => (at < first ? undefined : playtests.at(at - first)));
}
