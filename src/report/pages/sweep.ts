import { metricsAt, type Point } from '../../analysis/points.ts';
import type { SweepResult } from '../../analysis/sweep.ts';
import { formatAgainst, formatTarget, meets } from '../../analysis/targets.ts';
import type { Curve } from '../../tally/curve.ts';
import { bestOf, hasValue, isUnseen } from '../../tally/estimate.ts';
import { formatApart, formatDoubt, type Measure } from '../../tally/measure.ts';
import { capital, figure, list, plural } from '../../text/wording.ts';
import { tableOf } from '../charts/table.ts';
import type { Page, Section } from '../page.ts';
import { describeSet, methodOf } from './common.ts';
import { gridCurve, layoutOf } from './grid.ts';

/** With the base, as many as there are colours. */
const MOST_BESIDE = 7;
const MOST_NAMED = 3;

export function sweepPage(name: string, swept: SweepResult): Page {
  const result = { ...swept, points: swept.points.map((point) => ({ ...point, metrics: metricsAt(point) })) };
  const { axes, points, measures, targets, counterparts } = result;
  const besideOf = (measure: Measure) => counterparts.filter(({ of }) => of === measure.name).slice(0, MOST_BESIDE);
  const withOthers = (measure: Measure) => [
    measure,
    ...besideOf(measure)
      .filter(({ metric }) => !measures.some((other) => other.name === metric))
      .map(({ metric, name: whose }) => ({ ...measure, name: metric, label: `${measure.label} (${whose})` })),
  ];
  const unshown = [...new Set(counterparts.map((one) => one.name))].slice(MOST_BESIDE);
  return {
    title: `${result.title ?? name}: a sweep of ${list(axes.map(({ label }) => label))}`,
    method: `${plural(points.length, 'point')}, each with ${methodOf(result)}`,
    answer: [
      ...measures
        .flatMap((measure, at) => (at === 0 ? withOthers(measure) : measure))
        .map((measure) => rangeSentence(result, measure)),
      ...(targets.length > 0 ? [targetSentence(result)] : []),
      ...(unshown.length > 0 ? [`There is no room for ${list(unshown)}. Ask for their metrics with --metric.`] : []),
    ],
    sections: [
      ...(axes.length === 1 ? measures : measures.flatMap(withOthers)).map((measure) =>
        sectionOf(gridCurve(axes, points, measure, targets, besideOf(measure)), capital(measure.label)),
      ),
      ...figuresSections(result),
    ],
    header: swept,
  };
}

/** A terminal cannot draw the chart, so it gets the chart's table. */
function sectionOf(curve: Curve, title: string): Section {
  return { id: curve.id, title, curves: [curve], tables: [{ ...tableOf(curve), isTerminalOnly: true }] };
}

function rangeSentence({ points, axes, targets }: SweepResult, measure: Measure): string {
  const { name, label, unit } = measure;
  const valueAt = ({ metrics }: Point) => bestOf(metrics[name]);
  const sorted = points.filter(({ metrics }) => hasValue(metrics[name])).sort((a, b) => valueAt(a) - valueAt(b));
  const lacking = points.filter(({ metrics }) => metrics[name] && !hasValue(metrics[name]));
  const why = lacking[0]?.metrics[name].reason;
  if (sorted.length === 0 && why) return `${capital(label)} has no value at any point: ${why}.`;
  const where = lacking.length > 1 ? `${figure(lacking.length)} points, such as ` : '';
  const gaps = why ? ` It has no value at ${where}${describeSet(lacking[0].set, axes)}: ${why}.` : '';
  const highest = valueAt(sorted[sorted.length - 1]);
  const ends = [sorted[0], sorted.find((point) => valueAt(point) === highest) as Point];
  const usual = ends.map(({ metrics }) => formatAgainst(metrics[name], measure, targets));
  if (ends[0] === ends[1]) {
    const [estimate] = ends.map(({ metrics }) => metrics[name]);
    return unit !== 'share' && isUnseen(estimate)
      ? `${capital(label)}: none seen at any point (${formatDoubt(estimate)}).${gaps}`
      : `${capital(label)}: ${usual[0]} at every point${why ? ' where it has a value' : ''}.${gaps}`;
  }
  const [low, high] = ends.map((point, at) => {
    const text = usual[0] === usual[1] ? formatApart(valueAt(point), ends.map(valueAt), unit) : usual[at];
    return `${text} (${describeSet(point.set, axes)})`;
  });
  return `${capital(label)}: from ${low} to ${high}.${gaps}`;
}

function targetSentence({ points, targets, measures, axes }: SweepResult): string {
  const hits = points.filter(({ metrics }) =>
    targets.every((target) => metrics[target.metric] && meets(metrics[target.metric], target)),
  );
  const unit = measures.find(({ name }) => name === targets[0].metric)?.unit ?? 'number';
  const wanted =
    targets.length === 1
      ? `the target of ${formatTarget(targets[0], unit)}`
      : `${targets.length === 2 ? 'both' : `all ${targets.length}`} targets`;
  if (hits.length === 0) return `No point meets ${wanted}.`;
  const named = hits.slice(0, MOST_NAMED).map(({ set }) => describeSet(set, axes));
  const more = hits.length > MOST_NAMED ? `; and ${figure(hits.length - MOST_NAMED)} more` : '';
  return `${capital(plural(hits.length, 'point meets', 'points meet'))} ${wanted}: ${named.join('; ')}${more}.`;
}

function figuresSections({ figures, points, axes }: SweepResult): Section[] {
  if (figures === undefined) return [];
  const { xOf, ...layout } = layoutOf(axes[0]);
  const isLine = axes.length === 1 && layout.form === 'line';
  const curve: Curve = {
    id: 'figures',
    title: figures.title,
    note: `Above its line, a reagent beats salt. Each of the ${figure(points.length)} points is run with every reagent, on the same dice.`,
    ...(isLine ? layout : { form: 'table', x: { label: 'Point', kind: 'name' } }),
    y: { label: figures.label, unit: 'number' },
    points: points.flatMap(({ set, figures: own = {} }) =>
      Object.entries(own).flatMap(([series, y]) =>
        y === null ? [] : { series, x: isLine ? xOf(set[axes[0].path]) : describeSet(set, axes), y },
      ),
    ),
  };
  return curve.points.length > 0 ? [sectionOf(curve, figures.label)] : [];
}
