import { check } from '../../analysis/check.ts';
import { compile } from '../../analysis/header.ts';
import { checkPage } from '../../report/pages/check.ts';
import { creditsFor } from '../../report/pages/credits.ts';
import { InputError, type Problem } from '../../text/problems.ts';
import type { Flags } from '../options.ts';
import { perform } from '../perform.ts';

export default (files: string[], flags: Flags) =>
  perform(flags, async (session) => {
    const problems: Problem[] = [];
    const scenarios = files.flatMap((file) => {
      try {
        return session.open(file);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        problems.push(...error.problems);
        return [];
      }
    });
    if (problems.length > 0) throw new InputError(problems);
    session.planReport('check');
    const result = await check(scenarios, session.engine);
    const credits = creditsFor(scenarios.flatMap((one) => compile(one).parts.map(({ section }) => section)));
    await session.deliver({ result, page: { ...checkPage(result), credits }, csv: ({ checkCsv }) => checkCsv(result) });
    return result.passed;
  });
