import { overriddenAxes } from '../../analysis/overridden-axes.ts';
import { parseAxes } from '../../analysis/points.ts';
import { sweep } from '../../analysis/sweep.ts';
import { sweepPage } from '../../report/pages/sweep.ts';
import type { Flags } from '../options.ts';
import { perform } from '../perform.ts';
import { printProblems } from '../problems.ts';

export default (file: string, flags: Flags & { vary?: string[]; target?: string[]; metric?: string[] }) =>
  perform(flags, async (session) => {
    const scenario = session.open(file);
    session.planReport(`${scenario.name}-sweep`);
    printProblems(overriddenAxes(scenario, parseAxes(flags.vary ?? [], scenario, 'together')), 'warning');
    const result = await sweep(scenario, session.engine, {
      vary: flags.vary ?? [],
      targets: flags.target,
      metrics: flags.metric,
    });
    await session.deliver({ result, page: sweepPage(scenario.name, result), csv: ({ sweepCsv }) => sweepCsv(result) });
  });
