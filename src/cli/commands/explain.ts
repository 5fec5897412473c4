import { explain, PICKS } from '../../analysis/explain.ts';
import { choice, whole } from '../../input/leaves.ts';
import { explainPage } from '../../report/pages/explain.ts';
import { variantNamed } from '../../scenario/scenario.ts';
import { looksLikeNumber } from '../../text/numbers.ts';
import { InputError } from '../../text/problems.ts';
import { readFlag } from '../flag-values.ts';
import type { Flags } from '../options.ts';
import { perform } from '../perform.ts';

export default (
  file: string,
  flags: Flags & { character: string; metric?: string; variant?: string; group?: string },
) =>
  perform(flags, async (session) => {
    const opened = session.open(file);
    const scenario = flags.variant === undefined ? opened : variantNamed(opened, flags.variant);
    const who = readFlag(
      '--character',
      flags.character,
      looksLikeNumber(flags.character) ? whole({ about: '', min: 1 }) : choice(PICKS, { about: '' }),
    );
    session.planReport(`${scenario.name}-explain`, false);
    const result = explain(scenario, who, session.engine, flags.metric, flags.group);
    await session.deliver({
      result,
      page: explainPage(scenario.name, result),
      csv: ({ explainCsv }) => explainCsv(result),
    });
    if (result.fault) throw new InputError([result.fault]);
  });
