import { habitRisk } from '../../analysis/gm/habit-risk.ts';
import { rollsNow } from '../../analysis/gm/next-dose.ts';
import { withQuestionTitle } from '../../analysis/question.ts';
import { chance } from '../../input/leaves.ts';
import { type HabitQuestion, openHabit } from '../../node/open-habit.ts';
import { namesIn, openQuestion, type Tables } from '../../node/open-question.ts';
import { nextDosesPage } from '../../report/pages/next-doses.ts';
import { riskPage } from '../../report/pages/risk.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { InputError, type Problem } from '../../text/problems.ts';
import { list } from '../../text/wording.ts';
import { readFlag } from '../flag-values.ts';
import type { Flags } from '../options.ts';
import { perform } from '../perform.ts';
import { printProblems } from '../problems.ts';
import type { Output, Session } from '../session.ts';

/** Here `force` is the substance's, in weeks. */
type RiskFlags = Omit<Flags, 'force'> & HabitQuestion & Tables & { who?: string; under?: string };

const onWarnings = (problems: Problem[]) => printProblems(problems, 'warning');

export default (typed: string | undefined, typedFlags: RiskFlags) =>
  perform({ ...typedFlags, force: false }, async (session) => {
    // With no log, the scenario that holds the rules is the file.
    const [file, flags] = typed ? [typed, typedFlags] : [typedFlags.rules, { ...typedFlags, rules: undefined }];
    await session.deliver(await (file === undefined ? withoutFile(session, flags) : withFile(session, file, flags)));
  });

function refuse(flags: RiskFlags, keys: readonly (keyof RiskFlags)[], why: string): void {
  const given = keys
    .filter((key) => flags[key] !== undefined)
    .map((key) => `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`);
  if (given.length > 0) throw new InputError(`${list(given)}: ${why}`);
}

async function withoutFile(session: Session, flags: RiskFlags): Promise<Output> {
  refuse(flags, ['today', 'dates'], 'this needs a scenario or a dose log.');
  const scenario = session.adopt(openHabit(flags, session.files), {}, false);
  session.planReport('risk', false);
  const { who, under, party } = flags;
  const output = await habit(session, withQuestionTitle(scenario), { format: flags.format, who, under, party });
  // A run's report, with its sliders, can follow the plain question alone.
  if ((party ?? under ?? scenario.data.house) !== undefined) return output;
  return {
    ...output,
    report: ({ questionReportOf }, command) => questionReportOf(scenario, session.engine, session.threads, command),
  };
}

async function withFile(session: Session, file: string, flags: RiskFlags): Promise<Output> {
  const why = 'with a file, the file says this. Change it there, or with --set.';
  refuse(flags, ['formerAddict', 'otherDrugs', 'otherAddictions'], why);
  const scenario = session.adopt(openQuestion(file, flags, session.files), {}, false);
  session.planReport(`${scenario.name}-risk`, false);
  if ((flags.every ?? flags.doses ?? flags.under) !== undefined) return habit(session, scenario, flags);
  const result = await rollsNow(scenario, session.engine, { take: namesIn(flags.take), who: flags.who, onWarnings });
  return { result, page: nextDosesPage(scenario.name, result), csv: ({ nextDosesCsv }) => nextDosesCsv(result) };
}

async function habit(session: Session, scenario: Scenario, flags: RiskFlags): Promise<Output> {
  const { every, doses, who } = flags;
  const under = flags.under === undefined ? undefined : readFlag('--under', flags.under, chance({ about: '' }));
  const asking = {
    take: namesIn(flags.take),
    every,
    doses,
    who,
    under,
    isForParty: flags.party !== undefined,
    onWarnings,
  };
  const result = await habitRisk(scenario, session.engine, asking);
  return { result, page: riskPage(scenario.name, result), csv: ({ riskCsv }) => riskCsv(result) };
}
