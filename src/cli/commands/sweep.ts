import { sweep } from '../../analysis/sweep.ts';
import { sweepPage } from '../../report/pages/sweep.ts';
import type { Flags } from '../options.ts';
import { perform } from '../perform.ts';

export default (file: string, flags: Flags & { vary?: string[]; target?: string[]; metric?: string[] }) =>
  perform(flags, async (session) => {
    const scenario = session.open(file);
    session.planReport(`${scenario.name}-sweep`);
    const result = await sweep(scenario, session.engine, {
      vary: flags.vary ?? [],
      targets: flags.target,
      metrics: flags.metric,
    });
    await session.deliver({ result, page: sweepPage(scenario.name, result), csv: ({ sweepCsv }) => sweepCsv(result) });
  });
