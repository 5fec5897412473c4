import { compile } from '../analysis/header.ts';
import { costToRead } from '../engine/side-run.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Curve } from '../tally/curve.ts';
import { Budget } from '../text/budget.ts';
import { clamp } from '../text/numbers.ts';
import { figure } from '../text/wording.ts';

// A report may take as long again as its command, plus 1.5 s. These sizes, in events, are set by the benchmark's `report` jobs.

/** What any report may spend. */
const FOR_ANY = 4_300_000;
/** The part of that which the side studies and the two lives may take. The charts have the rest, and what those leave. */
const FOR_EXTRAS = 1_500_000;
/** A run's own events are this much quicker than a report's: their code is warm, and many threads may share them. */
const RUN_IS_QUICKER = 20;
/** The events of a run between these counts earn more, as its code is still cold. A shorter run's report should be short too. */
const WARMING = { from: 1_000_000, to: 4_000_000, isQuicker: 1.5 };
/** For a run that only the report needs. */
const FOR_OWN_RUN = 1_000_000;
const DRAWING = { chart: 120_000, point: 100 };

/** What a slow run adds to its report's budget. */
function earnedBy(scenario: Scenario): number {
  const { settings, cost } = compile(scenario);
  const events = settings.characters * cost;
  const warming = clamp(events, WARMING.from, WARMING.to) - WARMING.from;
  return Math.min(FOR_ANY, 2 * costToRead(scenario.data) + events / RUN_IS_QUICKER + warming / WARMING.isQuicker);
}

/** `run` is the scenario that the command simulated, if the page is that of a run. */
export const budgetFor = (run?: Scenario): Budget => new Budget(FOR_ANY + (run ? earnedBy(run) : 0));

export const partForExtras = (run: Scenario): number => FOR_EXTRAS + earnedBy(run);

export const costToDraw = ({ points }: Curve): number => DRAWING.chart + DRAWING.point * points.length;

/** The scenario with no more characters than a report can run on its own account, and a note if that is fewer. */
export function thinnedForReport(scenario: Scenario): Scenario {
  const { settings, cost } = compile(scenario);
  const characters = Math.max(10, Math.floor(FOR_OWN_RUN / cost / 10) * 10);
  if (characters >= settings.characters) return scenario;
  const note = `To keep this report quick, it simulates ${figure(characters)} characters, not ${figure(settings.characters)}. Exact values are not affected.`;
  return { ...scenario, data: { ...scenario.data, characters }, notes: [...scenario.notes, note] };
}
