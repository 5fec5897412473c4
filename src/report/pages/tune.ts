import { formatAgainst, formatTarget } from '../../analysis/targets.ts';
import type { TunedPoint, TuneResult } from '../../analysis/tune.ts';
import { type Curve, pointOf } from '../../tally/curve.ts';
import { formatMargin } from '../../tally/measure.ts';
import { capital, figure, list, plural } from '../../text/wording.ts';
import { setFlags, valueText } from '../flags.ts';
import type { Page } from '../page.ts';
import { describeSet, methodOf } from './common.ts';
import { gridCurve } from './grid.ts';

export function tunePage(name: string, result: TuneResult): Page {
  const { axes, targets, measures, matches, nearest, searched, grid_size } = result;
  const isWhole = searched.length === grid_size;
  const shown = matches.length > 0 ? matches : nearest;
  const wanted = list(
    targets.map(
      (target) =>
        measures.flatMap(({ name: metric, label, unit }) =>
          metric === target.metric ? `${label} ${formatTarget(target, unit)}` : [],
        )[0],
    ),
  );
  const gives = ({ set, metrics }: TunedPoint) =>
    `${describeSet(set, axes)} gives ${list(measures.map((measure) => formatAgainst(metrics[measure.name], measure, targets)))}`;
  const verdict =
    matches.length > 0
      ? [
          `For ${wanted}: ${gives(matches[0])}.${matches.length > 1 ? ' Of the matches, it is the nearest to what you have.' : ''}`,
        ]
      : [
          `${isWhole ? 'It cannot be done with these values: none' : 'No match was found: none of the points tried'} gives ${wanted}.`,
          `Nearest: ${nearest.map(gives).join('; ')}.`,
        ];
  const doubt =
    shown[0].straddles.length > 0
      ? [
          'Its interval lies across an edge of the target, so other dice might disagree. More characters would settle it.',
        ]
      : [];
  const confirmed = measures.map(
    ({ name: metric, label, unit }): Curve => ({
      id: `tuned.${metric}`,
      title: `${capital(label)} at each of these settings`,
      form: 'panels',
      x: { label: 'Settings', kind: 'name' },
      y: { label: capital(label), unit },
      points: shown.map(({ set, metrics }) => ({
        ...pointOf(label, describeSet(set, axes), metrics[metric]),
        text: formatAgainst(metrics[metric], { name: metric, unit }, targets),
      })),
    }),
  );
  const isDrawable = axes.length === 1 || (axes.length === 2 && isWhole);
  return {
    title: `${result.title ?? name}: tuning ${list(axes.map(({ label }) => label))}`,
    method: `Tried ${isWhole ? 'all' : `${figure(searched.length)} of`} ${plural(grid_size, 'point')}, then confirmed on fresh dice with ${methodOf(result)}`,
    answer: [...verdict, ...doubt],
    sections: [
      {
        id: 'matches',
        title: matches.length > 0 ? 'Matches, nearest to your values first' : 'The nearest on either side',
        flags: matches.slice(0, 1).map(({ set }) => ({ label: 'To apply the first', text: setFlags(set) })),
        curves: shown.length > 1 ? confirmed : [],
        tables: [
          {
            head: [...axes.map(({ label }) => capital(label)), ...measures.map(({ label }) => capital(label))],
            rows: shown.map(({ set, metrics, straddles }) => [
              ...axes.map(({ path }) => valueText(set[path])),
              ...measures.map(
                ({ name: metric, unit }) =>
                  `${formatAgainst(metrics[metric], { name: metric, unit }, targets)} (${formatMargin(metrics[metric], unit)})${straddles.includes(metric) ? ', on the edge' : ''}`,
              ),
            ]),
          },
        ],
      },
      ...(isDrawable
        ? [
            {
              id: 'search',
              title: 'The search',
              curves: measures.map((measure) => gridCurve(axes, searched, measure, targets)),
              isPageOnly: true,
            },
          ]
        : []),
    ],
    header: result,
  };
}
