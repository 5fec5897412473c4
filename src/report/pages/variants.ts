import type { RunResult, VariantResult } from '../../analysis/run.ts';
import { isDetectable } from '../../analysis/verdict.ts';
import { type Curve, pointOf } from '../../tally/curve.ts';
import { bestOf, type Estimate } from '../../tally/estimate.ts';
import { formatEstimate, formatMargin, formatValue, type Unit } from '../../tally/measure.ts';
import { capital, figure, signed } from '../../text/wording.ts';
import type { Section } from '../page.ts';

const BASE = 'as written';
const MOST_OVERLAID = 7;
const MOST_CHARTS = 3;

type Variants = [name: string, VariantResult][];

export function variantsSection(result: RunResult, variants: Variants): Section {
  const headlines = result.measures.filter(({ isHeadline }) => isHeadline);
  const moved = headlines.filter(({ name }) =>
    variants.some(([, { differences }]) => differences[name] && isDetectable(differences[name])),
  );
  const rows = headlines.flatMap(({ name, label, unit }) =>
    variants.flatMap(([variant, { metrics, differences }]) =>
      differences[name]
        ? [
            [
              capital(label),
              variant,
              ...[result.metrics[name], metrics[name]].map((own) => (own ? formatEstimate(own, unit) : 'none')),
              formatDifference(differences[name], unit),
            ],
          ]
        : [],
    ),
  );
  return {
    id: 'variants',
    title: 'Variants',
    sentences: variants.map(([name, { verdict }]) => `${capital(name)}: ${verdict}.`),
    curves: [
      ...moved.slice(0, MOST_CHARTS).map(
        ({ name, label, unit }): Curve => ({
          id: `variants.${name}`,
          title: `What each variant changes: ${label}`,
          note: 'Variant minus base, on the same dice. A line is the 95% interval: if it crosses 0, the change could be luck.',
          form: 'intervals',
          x: { label: 'Variant', kind: 'name' },
          y: { label: unit === 'share' ? 'Change, in percentage points' : 'Change per character', unit },
          points: variants.flatMap(([variant, { differences }]) =>
            differences[name] ? pointOf('change', variant, differences[name]) : [],
          ),
        }),
      ),
      ...result.curves.flatMap((curve) => overlaid(curve, variants)).slice(0, MOST_CHARTS),
    ],
    tables: [
      {
        title: 'Every headline, variant by variant',
        head: ['Per character', 'Variant', 'As written', 'In the variant', 'Change (95% interval)'],
        rows,
        figures: [2, 3, 4],
        isFolded: true,
      },
    ],
  };
}

function formatDifference(difference: Estimate, unit: Unit): string {
  if (!isDetectable(difference)) return 'no detectable change';
  const show = (value: number) =>
    unit === 'money'
      ? `${value > 0 ? '+' : ''}${formatValue(value, unit)}`
      : signed(unit === 'share' ? value * 100 : value);
  const { low, high, exact } = difference;
  const interval =
    exact !== undefined || low === high ? formatMargin(difference, unit) : `${show(low ?? 0)} to ${show(high ?? 0)}`;
  return `${show(bestOf(difference))}${unit === 'share' ? ' points' : ''} (${interval})`;
}

/** The main line of a curve over time, once for the base and once for each variant. Nothing, if they all coincide. */
function overlaid(curve: Curve, variants: Variants): Curve[] {
  if (curve.x.kind !== 'days' || !['line', 'steps', 'bands'].includes(curve.form) || curve.id === 'timeline') return [];
  const lead = curve.points[0].series;
  const lineOf = (series: string, { points }: Curve) => {
    const wanted = points.some((point) => point.series === lead) || curve.form !== 'steps' ? lead : points[0].series;
    return points.filter((point) => point.series === wanted).map(({ x, y, exact }) => ({ series, x, y: exact ?? y }));
  };
  const shown = variants.slice(0, MOST_OVERLAID);
  const lines = [
    lineOf(BASE, curve),
    ...shown.flatMap(([name, { curves }]) =>
      curves.filter(({ id }) => id === curve.id).map((own) => lineOf(name, own)),
    ),
  ];
  if (new Set(lines.filter(({ length }) => length > 0).map((line) => String(line.map(({ y }) => y)))).size < 2)
    return [];
  const what = curve.form === 'bands' ? 'the median character' : `"${lead}"`;
  const left = variants.length > shown.length ? ` The first ${figure(shown.length)} variants are shown.` : '';
  const form = curve.form === 'steps' ? 'steps' : 'line';
  return [
    {
      ...curve,
      id: `variants.${curve.id}`,
      title: `${curve.title}, by variant`,
      note: `Each line is ${what}.${left}`,
      form,
      points: lines.flat(),
    },
  ];
}
