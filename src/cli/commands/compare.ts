import { compare } from '../../analysis/compare.ts';
import { comparePage } from '../../report/pages/compare.ts';
import type { Flags } from '../options.ts';
import { perform } from '../perform.ts';

export default (oldFile: string, newFile: string, flags: Flags) =>
  perform(flags, async (session) => {
    const [old, now] = [oldFile, newFile].map((file) => session.open(file));
    session.planReport(`${now.name}-compare`);
    const result = await compare(old, now, session.engine);
    await session.deliver({ result, page: comparePage(result), csv: ({ compareCsv }) => compareCsv(result) });
  });
