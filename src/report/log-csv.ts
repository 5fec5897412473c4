import type { RolledLog } from '../analysis/gm/rolls.ts';
import type { LoggedDose } from '../scenario/tables/log/log.ts';
import { formatDate } from '../text/dates.ts';
import { percent } from '../text/wording.ts';

const OPTIONAL = ['Who', 'Level', 'Force', 'Fatigue'];

/** The log in the usual columns and then the GM's own, a dose to a row. Where rows mixed, the last of them has the roll. */
export function logCsv({ result, rows }: RolledLog): [head: string[], rows: unknown[][]] {
  const records = result.rolls.flatMap((roll, at) =>
    rows[at].map((row, position, all) => {
      const own = position === all.length - 1 ? roll : undefined;
      return {
        Who: roll.who,
        Substance: row.substances.join(' + '),
        Date: formatDate(row.time, false),
        Time: timeOfDay(row),
        Level: row.level?.text,
        Force: row.force?.text,
        Fatigue: row.fatigue?.text,
        Chance: own?.addicts_to && percent(own.chance),
        Roll: own?.rolled,
        Result: own?.result,
        Arithmetic: own && own.arithmetic + (own.assumes_safe ? ', if the open rolls above are safe' : ''),
      } as Record<string, unknown>;
    }),
  );
  const head = Object.keys(records[0] ?? { Substance: '', Date: '' }).filter(
    (key) => !OPTIONAL.includes(key) || records.some((record) => record[key]),
  );
  const unread = rows.flat().map((row) => row.unread);
  return [
    [...head, ...(unread[0] ?? []).map(([heading]) => heading)],
    records.map((record, at) => [...head.map((key) => record[key]), ...unread[at].map(([, text]) => text)]),
  ];
}

const timeOfDay = ({ time, hasTimeOfDay }: LoggedDose) =>
  hasTimeOfDay ? new Date(time * 1000).toISOString().slice(11, time % 60 === 0 ? 16 : 19) : '';
