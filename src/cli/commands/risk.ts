import { basename, extname, resolve } from 'node:path';
import { questionLayer, type RiskQuestion } from '../../analysis/question.ts';
import { previewRisk, rollsNow } from '../../analysis/risk.ts';
import { type Data, plainValue } from '../../input/data.ts';
import { isTable, openScenario } from '../../node/open-scenario.ts';
import { riskPage } from '../../report/pages/risk.ts';
import { rollsPage } from '../../report/pages/rolls.ts';
import { assemble } from '../../scenario/load.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { formatDate } from '../../text/dates.ts';
import { InputError } from '../../text/problems.ts';
import { DAY } from '../../text/times.ts';
import { list } from '../../text/wording.ts';
import type { Flags } from '../options.ts';
import { perform } from '../perform.ts';
import type { Session } from '../session.ts';

interface RiskFlags extends Flags, Partial<Omit<RiskQuestion, 'level' | 'force'>> {
  level?: string;
  /** Here it is the substance's force, in weeks. */
  forceWeeks?: string;
  take?: string[];
  who?: string;
  today?: string;
  dates?: string;
  substances?: string;
  party?: string;
}

const WITHOUT_FILE = ['every', 'doses', 'formerAddict', 'otherDrugs', 'otherAddictions'] as const;
const WITH_FILE = ['take', 'who', 'today', 'dates', 'substances', 'party'] as const;

export default (file: string | undefined, { force, ...rest }: Omit<RiskFlags, 'force'> & { force?: string }) => {
  const flags = { ...rest, forceWeeks: force };
  return perform(flags, (session) => (file === undefined ? preview(session, flags) : rolls(session, file, flags)));
};

function refuse(flags: RiskFlags, keys: readonly (keyof RiskFlags)[], why: string): void {
  const given = keys
    .filter((key) => flags[key] !== undefined)
    .map((key) => `--${key.replace('Weeks', '').replace(/[A-Z]/g, '-$&').toLowerCase()}`);
  if (given.length > 0) throw new InputError(`${list(given)}: ${why}`);
}

async function preview(session: Session, flags: RiskFlags): Promise<void> {
  const { level, forceWeeks: force, fatigue } = flags;
  refuse(flags, WITH_FILE, 'this needs a scenario or a dose log.');
  if (level === undefined || force === undefined || fatigue === undefined) {
    throw new InputError(
      'Give --level, --force and --fatigue, as in: athanor risk --level 5 --force 4 --fatigue 5. Or give a scenario or a dose log.',
    );
  }
  const scenario = session.adopt(assemble('risk', questionLayer({ ...flags, level, force, fatigue }), session.files));
  session.planReport('risk', false);
  const result = await previewRisk(scenario, session.engine);
  await session.deliver({
    result,
    page: riskPage(result),
    csv: ({ riskCsv }) => riskCsv(result),
    report: ({ questionReportOf }, command) => questionReportOf(scenario, session.engine, session.threads, command),
  });
}

async function rolls(session: Session, file: string, flags: RiskFlags): Promise<void> {
  refuse(flags, WITHOUT_FILE, 'with a file, the file says this. Change it there, or with --set.');
  const take = flags.take?.flatMap((names) => names.split('+').map((name) => name.trim()));
  if (take?.length !== 1)
    refuse(flags, ['level', 'forceWeeks'], 'with a file, say which one substance this is for, with --take.');
  const scenario = session.adopt(openWith(session, file, flags, take?.[0]), {}, false);
  session.planReport(`${scenario.name}-risk`, false);
  const result = await rollsNow(scenario, session.engine, { take, who: flags.who });
  await session.deliver({ result, page: rollsPage(scenario.name, result), csv: ({ rollsCsv }) => rollsCsv(result) });
}

/** A log alone is made into a scenario by the flags. Over a scenario, they replace what it says. */
function openWith(session: Session, file: string, flags: RiskFlags, substance: string | undefined): Scenario {
  const { level, forceWeeks: force, fatigue, today, dates, substances, party } = flags;
  const given = (data: Data) =>
    Object.fromEntries(
      Object.entries(data).flatMap(([key, value]) =>
        value === undefined ? [] : [[key, typeof value === 'string' ? plainValue(value) : value]],
      ),
    );
  const figures =
    substance !== undefined && (level ?? force) !== undefined ? { [substance]: given({ level, force }) } : undefined;
  const history = isTable(file) ? given({ file: resolve(file), dates }) : dates && { dates };
  const tables = given({ history, substances: substances && resolve(substances), party: party && resolve(party) });
  const data = given({
    today: today ?? (isTable(file) ? localDate() : undefined),
    dosing: given({ fatigue, substances: figures }),
    tables,
  });
  const extra = { data, places: { value: { source: file }, children: new Map() } };
  if (!isTable(file)) return openScenario(file, session.files, { extra });
  const scenario = assemble(basename(file, extname(file)), extra, session.files);
  return today
    ? scenario
    : {
        ...scenario,
        notes: [
          ...scenario.notes,
          `Today is taken to be ${data.today}, by this computer's clock. For another date, use --today.`,
        ],
      };
}

function localDate(): string {
  const now = new Date();
  return formatDate(Math.floor((now.getTime() / 1000 - now.getTimezoneOffset() * 60) / DAY) * DAY);
}
