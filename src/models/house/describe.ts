import type { Metric } from '../../tally/metric.ts';
import { capital, figure, howMany, list, percent, plural } from '../../text/wording.ts';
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
      ...chief.slice(0, MOST_TRACKS).map(({ title, metric }) => amountSentence(`"${capital(title)}" ends at`, metric)),
      ...(unsaid > 0
        ? [`The figures have ${plural(unsaid, 'more track or outcome', 'more tracks and outcomes')}.`]
        : []),
      ...runsSentence(runs, columns.length + outcomes.length === 0),
      ...(typeof solution === 'string' ? [`These figures are sampled, not exact, because ${solution}.`] : []),
    ],
    caveats:
      timeline.slots.length < columns.length ? [`Only the first ${timeline.slots.length} tracks are charted.`] : [],
    curves: houseCurves(findings),
  };
}

function outcomeSentence({ title, metric }: Named, isCutShort: boolean): string {
  if (metric.measure.unit !== 'share') return amountSentence(`"${capital(title)}" comes to`, metric);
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
  const [low, high] = [0.05, 0.95].map((share) => metric.percentile(share));
  if (metric.histogram?.bins.length === 2 && min === 0 && max === 1 && metric.best <= 1)
    return `${opening} 1 for ${percent(metric.best)} of characters, and 0 for the rest.`;
  const most = low === high ? `at ${figure(low)}` : `between ${figure(low)} and ${figure(high)}`;
  const spread =
    low === min && high === max
      ? `, and anywhere from ${figure(low)} to ${figure(high)}`
      : `; nine in ten characters or more are ${most}`;
  return `${opening} ${metric.text} on average${spread}.`;
}

/** A rule that runs just as often for everyone is no news, unless there is nothing else to say. */
function runsSentence(runs: Named[], isAllThereIs: boolean): string[] {
  const varies = ({ metric: { totals } }: Named) => totals.min < totals.max;
  const told = runs.filter((rule) => varies(rule) || isAllThereIs);
  const counts = told.map(
    ({ title, metric }) => `"${title}" runs ${metric.best === 1 ? 'once' : plural(metric.best, 'time')}`,
  );
  return told.length === 0 ? [] : [`In ${told.some(varies) ? 'an average' : 'each'} life, ${list(counts, 'and', 4)}.`];
}
