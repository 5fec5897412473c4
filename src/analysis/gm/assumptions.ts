import { hasGroups, type Scenario } from '../../scenario/scenario.ts';
import { describeProblem, type Problem } from '../../text/problems.ts';
import { formatTime } from '../../text/times.ts';
import { figure } from '../../text/wording.ts';
import { bare, type Header, headerOf, warningsOf } from '../header.ts';
import type { Replayed } from './played-log.ts';

export interface GmHeader extends Header {
  /** False where house rules roll dice, so that chances had to be sampled. */
  is_exact: boolean;
}

export interface Asking {
  /** One member of the party. */
  who?: string;
  take?: readonly string[];
  /** Is given the warnings, with their places, that the scenario's `warnings` do not have already. */
  onWarnings?(problems: Problem[]): void;
}

/** The question chooses the doses, so it is no fault that the schedule leaves a substance out. */
const isOfUntaken = ({ path = [] }: Problem) => path.length === 3 && path[1] === 'substances';

/** Call it last, when the replays know whether they had to sample. */
export function gmHeaderOf(scenario: Scenario, people: Replayed[], { onWarnings }: Asking): GmHeader {
  const header = headerOf({ ...scenario, data: bare(scenario.data) });
  const doubts = [
    ...warningsOf({ ...scenario, warnings: [] }).filter((one) => !isOfUntaken(one)),
    ...warningsIn(people),
  ];
  onWarnings?.(doubts);
  const fewest = Math.min(...people.map(({ replay }) => replay.sampled ?? Infinity));
  const caveats = [
    ...people.flatMap(unrolledCures),
    ...people.flatMap(houseRulesInLog),
    ...(scenario.log && hasGroups(scenario.data)
      ? ['The people of a log are of no group, so the groups are left out.']
      : []),
    ...(fewest < Infinity
      ? [
          `The house rules roll dice of their own, so each chance is the mean of ${figure(fewest)} or more simulated lives, and is good to ${figure(Math.ceil(98 / Math.sqrt(fewest)))} in a hundred either way.`,
        ]
      : []),
  ];
  return {
    ...header,
    caveats: [...new Set([...header.caveats, ...caveats])],
    warnings: [...scenario.warnings, ...doubts].map(describeProblem),
    is_exact: fewest === Infinity,
  };
}

/** Each once, though several people may share a row. */
export function warningsIn(people: Pick<Replayed, 'log'>[]): Problem[] {
  const all = people.flatMap(({ log }) => log.warnings);
  return [...new Map(all.map((problem) => [describeProblem(problem), problem])).values()].sort(
    (a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0),
  );
}

/** The dice of a cure were rolled at the table, if at all, and only the GM knows how they fell. */
function unrolledCures({ replay, log }: Replayed): string[] {
  const { drugs, startingHabits } = replay.person.regimen;
  const formed = log.doses.flatMap(({ verdict, target }) => (verdict === 'addicted' && target ? target.index : []));
  return drugs.flatMap(({ name, cureAfter, index }) =>
    cureAfter?.isFixed === false && (startingHabits.has(drugs[index]) || formed.includes(index))
      ? `A cure of ${name} takes ${cureAfter.text}, and is taken to need the longest, ${formatTime(cureAfter.longest)}. If you have rolled it, give that time as its "cure_after".`
      : [],
  );
}

function houseRulesInLog({ replay, log }: Replayed): string[] {
  return replay.person.hasHouseRules && log.doses.length > 0
    ? ["The house rules run from the log's first day. Until now, the only doses are those in the log."]
    : [];
}
