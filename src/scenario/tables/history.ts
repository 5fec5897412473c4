import { parseSpread } from '../../dice/notation.ts';
import { formatDate, startOfDay } from '../../text/dates.ts';
import { fold } from '../../text/names.ts';
import { formatTime } from '../../text/times.ts';
import { Cell } from './cell.ts';
import type { Findings } from './findings.ts';
import type { Log, LoggedDose } from './log/log.ts';
import type { Names } from './names.ts';
import { anyOf } from './party.ts';

interface Context {
  today: number | undefined;
  /** The substances that are defined outside the log. */
  defined: Names;
  /** The fatigue that goes over the log's, for a person or for a log that names nobody. */
  fatigueOf(who: string | undefined): unknown;
  /** Whether a person must have a fatigue of their own, where they would otherwise take another's. */
  needsFatigue(who: string): boolean;
  findings: Findings;
}

const FIGURES = ['level', 'force'] as const;

/** A log as part of a scenario. It can stand alone, so its latest rows also give substances' figures and people's fatigue. */
export function fromLog({ doses, later, people, party, unplaced }: Log, context: Context) {
  if (doses.length + later.length + unplaced.length === 0) return {};
  const { findings } = context;
  const substances = substancesOf([...later, ...doses], context.defined);
  const byPerson = new Map<string | undefined, LoggedDose[]>(people.map((who) => [who, []]));
  if (people.length === 0) byPerson.set(undefined, []);
  for (const dose of doses) byPerson.get(dose.who)?.push(dose);
  const pasts = [...byPerson].map(([who, own]) => ({
    who,
    fatigue: latestFatigue(who, own, context) ?? later.find((dose) => dose.who === who && dose.fatigue)?.fatigue,
    history: historyOf(own, substances, context),
  }));
  const fatigue = anyOf(pasts.flatMap((past) => past.fatigue ?? []));
  const firstOf = (who: string) => [...doses, ...later].find((dose) => dose.who === who) as LoggedDose;
  const hasNone = pasts.flatMap(({ who, fatigue: own }) =>
    who && !own && context.fatigueOf(who) === undefined ? who : [],
  );
  // If nobody has one, the scenario's own check says so once.
  const hasAny = fatigue !== undefined || party.some((who) => context.fatigueOf(who) !== undefined);
  for (const who of hasNone)
    if (hasAny && context.needsFatigue(who))
      findings.fault(firstOf(who), `${who} has no fatigue, in the log or in a party's table.`);
    else if (fatigue) findings.warn(firstOf(who), `${who} has no fatigue here, so takes the base character's.`);
  if (pasts.some(({ who }) => sharesADay(byPerson.get(who) ?? [])))
    findings.notes.push('Rows of one day with no time of day are taken as separate doses, in the order written.');
  const toCheck = unplaced.map((take) => ({ take: [take], ago: take.with(0) }));
  const history = [...(pasts.find(({ who }) => who === undefined)?.history ?? []), ...toCheck];
  return {
    dosing: { fatigue, substances: Object.fromEntries(substances), history: history.length > 0 ? history : undefined },
    variants: Object.fromEntries(
      pasts.flatMap(({ who, fatigue, history }) =>
        who === undefined ? [] : [[who, { 'dosing.fatigue': fatigue, 'dosing.history': history }]],
      ),
    ),
  };
}

/** Whether a dose with no time of day has another row's beside it. */
const sharesADay = (doses: LoggedDose[]): boolean =>
  doses.some(({ time, hasTimeOfDay, place }, at) => {
    const next = doses[at + 1];
    return !hasTimeOfDay && next !== undefined && next.place !== place && startOfDay(next.time) === startOfDay(time);
  });

type Figures = Partial<Record<(typeof FIGURES)[number], Cell>>;

function substancesOf(doses: LoggedDose[], defined: Names): Map<string, Figures> {
  const substances = new Map<string, Figures>();
  for (const { substances: names, level, force } of doses)
    if (names.length === 1 && level && force) substances.set(defined.find(names[0]) ?? names[0], { level, force });
  return substances;
}

function historyOf(doses: LoggedDose[], substances: Map<string, Figures>, { today, defined, findings }: Context) {
  const kinds = new Map<number, Set<string>>();
  for (const { time, substances: names } of doses)
    kinds.set(startOfDay(time), (kinds.get(startOfDay(time)) ?? new Set<string>()).add(fold(names.join())));
  return doses.map((dose) => {
    const { time, place, substances: names } = dose;
    const ago = (today ?? 0) - time;
    if (ago < 0) findings.fault({ place: dose.datePlace }, afterToday(time, today));
    // A figure that the log itself gave to the substance is left to it, so that a flag or a sweep moves these doses too.
    const usual = names.length === 1 && !defined.find(names[0]) ? substances.get(names[0]) : undefined;
    const [level, force] = FIGURES.map((key) => (dose[key]?.text === usual?.[key]?.text ? undefined : dose[key]));
    const couldMix = !dose.hasTimeOfDay && (time > startOfDay(time) || (kinds.get(startOfDay(time))?.size ?? 0) > 1);
    return {
      take: names.map((name) => new Cell(name, place)),
      ago: new Cell(formatTime(Math.max(0, ago)), dose.datePlace),
      level,
      force,
      separate: couldMix ? new Cell(true, place) : undefined,
    };
  });
}

function afterToday(time: number, today: number | undefined): string {
  if (today === undefined)
    return 'A time of day needs the time at which the run starts. Add "today: 2026-03-14 20:00".';
  return `${formatDate(time)} is after today, ${formatDate(today)}.`;
}

function latestFatigue(who: string | undefined, doses: LoggedDose[], { fatigueOf, findings }: Context) {
  const cells = doses.flatMap(({ fatigue }) => fatigue ?? []);
  const latest = cells.at(-1);
  const over = fatigueOf(who);
  for (const cell of new Set(cells)) findings.attempt(cell, () => parseSpread(cell.text));
  if (latest && over !== undefined && String(over) !== latest.text)
    findings.warn(latest, `This fatigue is left out, since ${who ? `${who}'s` : 'it'} is given elsewhere.`);
  return latest;
}
