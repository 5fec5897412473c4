import { tune } from '../../analysis/tune.ts';
import { tunePage } from '../../report/pages/tune.ts';
import type { Flags } from '../options.ts';
import { perform } from '../perform.ts';

export default (file: string, flags: Flags & { vary?: string[]; target?: string[] }) =>
  perform(flags, async (session) => {
    const scenario = session.open(file);
    session.planReport(`${scenario.name}-tune`);
    const result = await tune(scenario, session.engine, { vary: flags.vary ?? [], targets: flags.target ?? [] });
    await session.deliver({ result, page: tunePage(scenario.name, result), csv: ({ tuneCsv }) => tuneCsv(result) });
    return result.matches.length > 0;
  });
