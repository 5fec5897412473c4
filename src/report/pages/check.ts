import type { Check, CheckResult } from '../../analysis/check.ts';
import { formatAgainst, formatTarget } from '../../analysis/targets.ts';
import { isUnseen } from '../../tally/estimate.ts';
import { formatDoubt } from '../../tally/measure.ts';
import { list, plural } from '../../text/wording.ts';
import type { Page } from '../page.ts';

const nameOf = ({ variant, metric }: Check) => (variant === undefined ? metric : `${variant}: ${metric}`);

export function checkPage({ checks, skipped }: CheckResult): Page {
  const failed = checks.filter(({ passed }) => !passed);
  const close = checks.filter(({ straddles }) => straddles);
  const unseen = checks.filter(({ found, unit }) => unit !== 'share' && isUnseen(found));
  const files = [...new Set(checks.map(({ file }) => file))];
  return {
    title: 'Expectations',
    method: `${plural(checks.length, 'expectation')} in ${plural(files.length, 'file')}. An exact value is judged where there is one, and otherwise the mean`,
    answer: [
      failed.length === 0
        ? 'Every expectation is met.'
        : `Not met: ${list(failed.map((one) => `${nameOf(one)} in ${one.file}`))}.`,
      ...(close.length > 0
        ? [
            `For ${list(close.map(nameOf))}, the interval lies across an edge of the range, so other dice might give the other verdict.`,
          ]
        : []),
      ...unseen.map((one) => `For ${nameOf(one)}, no simulated character had any, but ${formatDoubt(one.found)}.`),
      ...(skipped.length > 0 ? [`Nothing is expected in ${list(skipped)}.`] : []),
    ],
    sections: files.map((file, at) => ({
      id: `file-${at + 1}`,
      title: file,
      tables: [
        {
          head: ['Verdict', 'Metric', 'Expected', 'Found'],
          rows: checks
            .filter((one) => one.file === file)
            .map((one) => [
              `${one.passed ? 'met' : 'NOT MET'}${one.straddles ? ', on the edge' : ''}`,
              nameOf(one),
              formatTarget(one, one.unit),
              formatAgainst(one.found, { name: one.metric, unit: one.unit }, [one]),
            ]),
          figures: [2, 3],
        },
      ],
    })),
  };
}
