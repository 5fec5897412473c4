import type { Metric } from '../../tally/metric.ts';
import { capital, figure, howMany, list, plural } from '../../text/wording.ts';
import type { Description } from '../model.ts';
import { houseCurves } from './curves.ts';
import type { Findings } from './findings.ts';
import type { Named } from './record.ts';

const MOST_OUTCOMES = 8;
const MOST_TRACKS = 4;

export function describeHouse(findings: Findings): Description {
  const { record, solution, timeline } = findings;
  const { outcomes, columns, runs } = record;
  const chief = columns.toSorted((a, b) => Number(b.metric.measure.isHeadline) - Number(a.metric.measure.isHeadline));
  const isCutShort = typeof solution !== 'string' && solution.isCutShort;
  const unsaid = Math.max(0, outcomes.length - MOST_OUTCOMES) + Math.max(0, columns.length - MOST_TRACKS);
  return {
    sentences: [
      ...outcomes.slice(0, MOST_OUTCOMES).map((outcome) => outcomeSentence(outcome, isCutShort)),
      ...chief.slice(0, MOST_TRACKS).map(({ title, metric }) => amountSentence(`${capital(title)} ends at`, metric)),
      ...(unsaid > 0
        ? [`The figures have ${plural(unsaid, 'more track or outcome', 'more tracks and outcomes')}.`]
        : []),
      ...runsSentence(runs),
    ],
    caveats: [
      typeof solution === 'string' && columns.length + outcomes.length + runs.length > 0
        ? `The house rules' figures are sampled, not exact, because ${solution}.`
        : '',
      timeline.slots.length < columns.length ? `Only the first ${timeline.slots.length} tracks are charted.` : '',
    ].filter(Boolean),
    curves: houseCurves(findings),
  };
}

function outcomeSentence({ title, metric }: Named, isCutShort: boolean): string {
  if (metric.measure.unit !== 'share') return amountSentence(`${capital(title)} comes to`, metric);
  const name = `"${capital(title)}"`;
  const { best, exact, text } = metric;
  if (exact === 0 || exact === 1) return `${name} ${isCutShort ? 'all but ' : ''}${exact ? 'always' : 'never'} holds.`;
  if (best === 0) return `${name} held for no simulated character, so its chance is ${text}.`;
  if (best === 1) return `${name} held for every simulated character.`;
  return `${name} holds for ${howMany(best)}${best < 0.01 ? '' : ` (${text})`}.`;
}

function amountSentence(opening: string, metric: Metric): string {
  const { min, max } = metric.totals;
  if (min === max && (metric.exact ?? min) === min)
    return `${opening} ${figure(min)} for every ${metric.exact === undefined ? 'simulated ' : ''}character.`;
  const [low, high] = [0.05, 0.95].map((share) => figure(metric.percentile(share)));
  const most = low === high ? `at ${low}` : `between ${low} and ${high}`;
  return `${opening} ${metric.text} on average; at least nine in ten characters are ${most}.`;
}

function runsSentence(runs: Named[]): string[] {
  const run = runs.filter(({ metric }) => metric.best > 0);
  const counts = run.map(
    ({ title, metric }) => `"${title}" ${metric.best === 1 ? 'once' : plural(metric.best, 'time')}`,
  );
  const varies = run.some(({ metric: { totals } }) => totals.min < totals.max);
  return run.length === 0 ? [] : [`${varies ? 'On average a' : 'A'} character goes through ${list(counts, 'and', 4)}.`];
}
