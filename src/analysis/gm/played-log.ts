import { parseSpread } from '../../dice/notation.ts';
import type { ScriptedTaking } from '../../models/dosing/script.ts';
import type { LoggedDose } from '../../scenario/tables/log/log.ts';
import type { LoggedResult } from '../../scenario/tables/log/results.ts';
import { fold } from '../../text/names.ts';
import type { Problem } from '../../text/problems.ts';
import { percent } from '../../text/wording.ts';
import { type MeanDose, meanDoses } from './mean-rolls.ts';
import type { Person } from './people.ts';
import { Replay } from './replay.ts';

export type Verdict = 'addicted' | 'safe';

/** A dose of the log, with what became of it. */
export interface PlayedDose extends MeanDose {
  /** More than one, where doses in several rows mixed. */
  readonly rows: LoggedDose[];
  readonly verdict: Verdict | undefined;
  readonly rolled: number | undefined;
  /** Its dice were thrown here, and not at the table. */
  readonly isNew: boolean;
}

/** One person's log, with each result carried forward. */
export interface PlayedLog {
  readonly doses: PlayedDose[];
  /** The same again, as a script to which more can be added. */
  readonly takings: ScriptedTaking[];
  readonly warnings: Problem[];
}

export interface Replayed {
  readonly replay: Replay;
  readonly log: PlayedLog;
}

export const replayAll = (people: Person[]): Replayed[] =>
  people.map((person) => new Replay(person)).map((replay) => ({ replay, log: playLog(replay) }));

export const isOpen = ({ verdict, chance }: PlayedDose): boolean => verdict === undefined && chance > 0;

export const withAddictionAt = (takings: ScriptedTaking[], at: number): ScriptedTaking[] =>
  takings.with(at, { ...takings[at], addicts: true });

/** A draw from 0 to 1 for the dose at a position in the log, if its roll is to be made. */
type LuckOf = (dose: MeanDose, position: number) => number | undefined;

export function playLog(replay: Replay, luckOf?: LuckOf): PlayedLog {
  const { logged } = replay.person;
  if (logged.length === 0) return { doses: [], takings: [], warnings: [] };
  const rowOf = logged.flatMap((row) => row.substances.map(() => row));
  // A row's result belongs to the dose that its last substance went into.
  const resultAt = (at: number) => (rowOf[at] === rowOf[at + 1] ? [] : rowOf[at].result);
  let takings = takingsOf(replay.person, rowOf).map((taking, at) =>
    rowOf[at] !== rowOf[at + 1] && rowOf[at].result.verdict === 'addicted' ? { ...taking, addicts: true } : taking,
  );
  let means = meanDoses(replay, takings);
  const doses: PlayedDose[] = [];
  const warnings: Problem[] = [];
  for (let position = 0; position < means.length; position++) {
    const dose = means[position];
    const results = dose.takings.flatMap(resultAt).filter(({ verdict, rolled }) => verdict ?? rolled);
    const written = results.find(({ verdict }) => verdict === 'addicted') ?? results.at(-1);
    const outcome = written ? readOutcome(dose, written) : rollOutcome(dose, luckOf?.(dose, position));
    doses.push({ ...dose, ...outcome, rows: [...new Set(dose.takings.map((at) => rowOf[at]))] });
    const message = written && doubtAbout(doses, written, results.length);
    if (message) warnings.push({ message, place: written.place });
    if (outcome.verdict !== 'addicted' || written?.verdict) continue;
    // A number needs its chance before it is a verdict, and the verdict changes every chance after it.
    takings = withAddictionAt(takings, dose.takings[0]);
    means = meanDoses(replay, takings);
  }
  return { doses, takings, warnings };
}

type Outcome = Pick<PlayedDose, 'verdict' | 'rolled' | 'isNew'>;

const inPercent = ({ chance }: MeanDose) => Number((chance * 100).toFixed(8));

function readOutcome(dose: MeanDose, { verdict, rolled }: LoggedResult): Outcome {
  const byDice = dose.target && ((rolled as number) <= inPercent(dose) ? 'addicted' : 'safe');
  return { verdict: verdict ?? byDice, rolled, isNew: false };
}

/** The verdict comes from the draw, since percentile dice are too coarse for a chance such as 12.5%. */
function rollOutcome({ target, chance }: MeanDose, luck: number | undefined): Outcome {
  if (luck === undefined || target === undefined) return { verdict: undefined, rolled: undefined, isNew: false };
  if (chance === 0) return { verdict: 'safe', rolled: undefined, isNew: false };
  return { verdict: luck < chance ? 'addicted' : 'safe', rolled: Math.floor(luck * 100) + 1, isNew: true };
}

/** What is odd about the result of the last of these doses. */
function doubtAbout(doses: PlayedDose[], written: LoggedResult, results: number): string | undefined {
  const { verdict, rolled } = written;
  const dose = doses[doses.length - 1];
  const { blend, target, chance } = dose;
  if (target === undefined) {
    const hit = doses.findLast((old) => old.verdict === 'addicted' && old.target && blend.has(old.target));
    if (hit?.isNew)
      return `A roll just made for line ${hit.rows[0].place.line} addicted them, so this result is left out.`;
    if (hit && rolled === undefined) return undefined;
    return hit
      ? `They are already addicted to ${blend.name}, so this roll is left out.`
      : `They are listed as addicted to ${blend.name} from the start, so this result is left out. If the addiction began in this log, take it out of their addictions.`;
  }
  if (results > 1)
    return `This mixes with a dose just before or after it, and a mix is rolled once. Of their results, this one counts.`;
  const own = dose.rows.find(({ result }) => result === written);
  if (dose.verdict === 'addicted' && own && !own.substances.map(fold).includes(fold(target.name)))
    return `This mixes with a dose just before or after it, so the addiction is to ${target.name}.`;
  if (verdict === 'addicted' && chance === 0)
    return 'This dose carries no risk, and yet is marked as addicting. The verdict stands.';
  const isAgainstDice =
    rolled !== undefined &&
    (verdict === 'safe' ? rolled <= inPercent(dose) : verdict === 'addicted' && rolled > Math.ceil(inPercent(dose)));
  return isAgainstDice
    ? `A roll of ${rolled} against ${percent(chance)} does not mean "${verdict}". The verdict stands.`
    : undefined;
}

/** Where the log gives their fatigue, each dose has the last that was written by then, or else the first. */
function takingsOf({ regimen, logged }: Person, rowOf: LoggedDose[]): ScriptedTaking[] {
  const cells = logged.flatMap(({ fatigue }) => fatigue ?? []);
  const { isFixed, lowest } = regimen.settings.fatigue;
  const isFromLog = isFixed && cells.length > 0 && parseSpread(cells[cells.length - 1].text).median === lowest;
  if (!isFromLog) return [...regimen.past];
  return regimen.past.map((taking, at) => {
    const cell = rowOf[at].fatigue ?? (at === 0 ? cells[0] : undefined);
    return { ...taking, fatigue: cell && parseSpread(cell.text).median };
  });
}
