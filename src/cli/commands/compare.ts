import { compare, openBoth } from '../../analysis/compare/compare.ts';
import { comparePage } from '../../report/pages/compare/page.ts';
import type { Flags } from '../options.ts';
import { perform } from '../perform.ts';

export default (oldFile: string, newFile: string, flags: Flags) =>
  perform(flags, async (session) => {
    const [old, now] = openBoth([oldFile, newFile], (file) => session.open(file));
    session.planReport(`${now.name}-compare`);
    const result = await compare(old, now, session.engine);
    await session.deliver({ result, page: comparePage(result), csv: ({ compareCsv }) => compareCsv(result) });
  });
