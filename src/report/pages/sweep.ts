import type { SweepResult } from '../../analysis/sweep.ts';
import { formatTarget, meets } from '../../analysis/targets.ts';
import type { Curve } from '../../tally/curve.ts';
import { bestOf } from '../../tally/estimate.ts';
import { formatEstimate, type Measure } from '../../tally/measure.ts';
import { capital, figure, list, plural } from '../../text/wording.ts';
import { tableOf } from '../charts/table.ts';
import type { Page, Section } from '../page.ts';
import { describeSet, methodOf } from './common.ts';
import { gridCurve, layoutOf } from './grid.ts';

export function sweepPage(name: string, result: SweepResult): Page {
  const { axes, points, measures, targets } = result;
  return {
    title: `${result.title ?? name}: a sweep of ${list(axes.map(({ label }) => label))}`,
    method: `${plural(points.length, 'point')}, each with ${methodOf(result)}`,
    answer: [
      ...measures.map((measure) => rangeSentence(result, measure)),
      ...(targets.length > 0 ? [targetSentence(result)] : []),
    ],
    sections: [
      ...measures.map((measure) => sectionOf(gridCurve(axes, points, measure, targets), capital(measure.label))),
      ...figuresSections(result),
    ],
    header: result,
  };
}

/** A terminal cannot draw the chart, so it gets the chart's table. */
function sectionOf(curve: Curve, title: string): Section {
  return { id: curve.id, title, curves: [curve], tables: [{ ...tableOf(curve), isTerminalOnly: true }] };
}

function rangeSentence({ points, axes }: SweepResult, { name, label, unit }: Measure): string {
  const sorted = points
    .filter(({ metrics }) => metrics[name])
    .sort((a, b) => bestOf(a.metrics[name]) - bestOf(b.metrics[name]));
  const valueAt = (at: number) => bestOf(sorted[at].metrics[name]);
  const top = sorted.findIndex((_, at) => valueAt(at) === valueAt(sorted.length - 1));
  const [low, high] = [sorted[0], sorted[top]].map(
    ({ set, metrics }) => `${formatEstimate(metrics[name], unit)} (${describeSet(set, axes)})`,
  );
  return top === 0
    ? `${capital(label)}: ${formatEstimate(sorted[0].metrics[name], unit)} at every point.`
    : `${capital(label)}: from ${low} to ${high}.`;
}

function targetSentence({ points, targets, measures, axes }: SweepResult): string {
  const hits = points.filter(({ metrics }) =>
    targets.every((target) => metrics[target.metric] && meets(metrics[target.metric], target)),
  );
  const wanted = list(
    targets.map((target) =>
      formatTarget(target, measures.find(({ name }) => name === target.metric)?.unit ?? 'number'),
    ),
  );
  if (hits.length === 0) return `No point meets the target of ${wanted}.`;
  return `${capital(plural(hits.length, 'point meets', 'points meet'))} the target of ${wanted}: ${hits
    .slice(0, 3)
    .map(({ set }) => describeSet(set, axes))
    .join('; ')}${hits.length > 3 ? '; and more' : ''}.`;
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
