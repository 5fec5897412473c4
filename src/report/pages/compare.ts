import type { CompareResult } from '../../analysis/compare.ts';
import { fromTo } from '../../analysis/verdict.ts';
import { isOfGroup } from '../../engine/population.ts';
import { type Curve, pointOf } from '../../tally/curve.ts';
import { bestOf } from '../../tally/estimate.ts';
import { formatEstimate, type Measure } from '../../tally/measure.ts';
import { capital, figure, list, plural } from '../../text/wording.ts';
import type { Page, Section, Table } from '../page.ts';
import { describeChanges, formatDifference, typedValue } from './changes.ts';
import { methodOf } from './common.ts';

const MOST_LEADING = 3;
const MOST_ROWS = 12;
const MOST_PANELS = 5;

export function comparePage(result: CompareResult): Page {
  const { files, changes } = result;
  const measures = new Map(result.measures.map((measure) => [measure.name, measure]));
  const effects = result.effects.map((name) => measures.get(name) as Measure);
  const ofWhole = effects.filter((measure) => !isOfGroup(measure));
  const leading = leadingOf(result, ofWhole.length > 0 ? ofWhole : effects);
  const level = result.measures.filter(
    (one) => one.isHeadline && result.differences[one.name] && !effects.includes(one),
  );
  const inVariants = Object.entries(result.variants ?? {}).map(
    ([name, { verdict }]) => `${capital(name)}: ${verdict}.`,
  );
  const sections: Section[] = [
    {
      id: 'effects',
      title: 'What it did',
      sentences: level.length > 0 ? [`No detectable change in ${list(level.map(({ label }) => label))}.`] : [],
      curves: leading.length > 0 ? [oldAndNew(result, distinct(result, ofWhole.length > 0 ? ofWhole : effects))] : [],
      tables: effectTables(result, ofWhole),
    },
    { id: 'groups', title: 'Group by group', tables: effectTables(result, effects.filter(isOfGroup)) },
    { id: 'variants', title: 'In the variants that both have', sentences: inVariants },
    { id: 'one-sided', title: 'Metrics that only one has', sentences: oneSided(result) },
    { id: 'changes', title: 'What changed in the files', tables: changes.length > 0 ? [changesTable(result)] : [] },
  ];
  return {
    title: `From ${files.old} to ${files.new}`,
    method: `${methodOf(result)}, on the same dice in both`,
    answer: [
      ...leading.map((one) => `${capital(fromTo(one, result.before[one.name], result.after[one.name]))}.`),
      ...(leading.length === 0 ? [nothingMoved(result)] : []),
      changes.length === 0
        ? 'The two files have the same settings.'
        : `${plural(changes.length, 'setting differs', 'settings differ')}: ${describeChanges(changes)}.`,
    ],
    sections: sections.filter(({ sentences = [], tables = [] }) => sentences.length + tables.length > 0),
    header: result,
  };
}

function nothingMoved({ differences, variants = {} }: CompareResult): string {
  if (Object.keys(differences).length === 0) return 'The two have no metric in common.';
  const moved = Object.keys(variants).filter((name) => variants[name].effects.length > 0);
  return `No figure that both have changes detectably${moved.length > 0 ? `, except in ${list(moved)}` : ''}.`;
}

/** With one substance, three metrics say the same. A headline stands for its twins. */
function distinct({ before, after }: CompareResult, effects: Measure[]): Measure[] {
  const course = ({ name }: Measure) => String([before[name], after[name]].map(bestOf));
  const preferred = [...effects.filter(({ isHeadline }) => isHeadline), ...effects];
  return effects.filter((measure) => preferred.find((other) => course(other) === course(measure)) === measure);
}

/** The largest effects, and the largest on a headline if it is not among them. */
function leadingOf(result: CompareResult, effects: Measure[]): Measure[] {
  const told = distinct(result, effects);
  return [...new Set([...told.slice(0, MOST_LEADING), ...told.filter(({ isHeadline }) => isHeadline).slice(0, 1)])];
}

function effectTables({ before, after, differences }: CompareResult, effects: Measure[]): Table[] {
  const tableOf = (some: Measure[]): Table => ({
    head: ['Per character, largest change first', 'Old', 'New', 'Change (95% interval)'],
    rows: some.map(({ name, label, unit }) => [
      capital(label),
      formatEstimate(before[name], unit),
      formatEstimate(after[name], unit),
      formatDifference(differences[name], unit),
    ]),
    figures: [1, 2, 3],
  });
  if (effects.length <= MOST_ROWS) return effects.length > 0 ? [tableOf(effects)] : [];
  const [largest, rest] = [effects.slice(0, MOST_ROWS), effects.slice(MOST_ROWS)].map(tableOf);
  const smaller = `${figure(rest.rows.length)} smaller`;
  return [
    { ...largest, rows: [...largest.rows, [`…and ${smaller}`, '', '', '']] },
    { ...rest, title: `The ${smaller}`, isFolded: true },
  ];
}

function oldAndNew({ before, after }: CompareResult, effects: Measure[]): Curve {
  const { unit } = effects[0];
  const shown = effects.filter((measure) => measure.unit === unit).slice(0, MOST_PANELS);
  return {
    id: 'compare.effects',
    title: 'The largest effects, old and new',
    note: 'Each has its own scale. A line is the 95% interval; the change itself is surer, since the dice are shared.',
    form: 'panels',
    x: { label: 'Draft', kind: 'name' },
    y: { label: unit === 'share' ? 'Share of characters' : 'Per character', unit },
    points: shown.flatMap(({ name, label }) => [
      pointOf(capital(label), 'old', before[name]),
      pointOf(capital(label), 'new', after[name]),
    ]),
  };
}

function oneSided({ files, before, after, only_old, only_new, measures }: CompareResult): string[] {
  const sides = [
    { where: `the old (${files.old})`, names: only_old, metrics: before },
    { where: `the new (${files.new})`, names: only_new, metrics: after },
  ];
  return sides.flatMap(({ where, names, metrics }) => {
    const own = measures.filter(({ name }) => names.includes(name));
    const figures = own.map(({ name, unit }) => `${name} (${formatEstimate(metrics[name], unit)})`);
    return own.length > 0 ? [`Only in ${where}: ${list(figures, 'and', MOST_ROWS)}.`] : [];
  });
}

const changesTable = ({ changes }: CompareResult): Table => ({
  head: ['Setting', 'Old', 'New'],
  rows: changes.map(({ path, before, after }) => [path, typedValue(before), typedValue(after)]),
});
