import type { CompareResult } from '../../../analysis/compare/compare.ts';
import type { Step } from '../../../analysis/compare/steps.ts';
import { fromTo, isDetectable } from '../../../analysis/verdict.ts';
import type { Curve } from '../../../tally/curve.ts';
import { bestOf } from '../../../tally/estimate.ts';
import type { Measure } from '../../../tally/measure.ts';
import { capital, figure, withArticle } from '../../../text/wording.ts';
import type { Section } from '../../page.ts';
import { describeChanges, formatDifference, pointOfDifference } from '../changes.ts';
import { distinctEffects } from './effects.ts';

const nameOf = ({ changes }: Step): string => describeChanges(changes, 2);

/** Which change did what: to the `chief` metric, and to whatever it moved most. */
export function stepsSection({ steps, measures, characters }: CompareResult, chief?: Measure): Section {
  const section = { id: 'steps', title: 'Change by change' };
  if (steps.every(({ effects }) => effects.length === 0)) return section;
  const rows = steps.map((step) => {
    const [largest] = distinctEffects(step, measures);
    const difference = chief && step.differences[chief.name];
    return [
      capital(nameOf(step)),
      ...(chief ? [difference ? formatDifference(difference, chief.unit) : ''] : []),
      largest ? fromTo(largest, step.before[largest.name], step.after[largest.name]) : 'none detectable',
    ];
  });
  const fewer =
    steps[0].characters < characters ? ` To save time, each has ${figure(steps[0].characters)} characters.` : '';
  return {
    ...section,
    sentences: [
      `Each change is made on top of those above it, so another order could share out the effect otherwise.${fewer}`,
    ],
    curves: chief ? [curveOf(steps, chief)] : [],
    tables: [
      {
        head: ['Change', ...(chief ? [`${capital(chief.label)} (95% interval)`] : []), 'Its largest effect'],
        rows,
        figures: chief ? [1] : [],
      },
    ],
  };
}

/** The step that does most to move a metric the way that it went, if there is one. */
export function chiefCause({ steps, differences }: CompareResult, { name, label }: Measure): string[] {
  const way = Math.sign(bestOf(differences[name]));
  const pull = ({ differences: own }: Step) => (own[name] && isDetectable(own[name]) ? way * bestOf(own[name]) : 0);
  const [first, second] = steps.toSorted((a, b) => pull(b) - pull(a));
  if (first === undefined || pull(first) <= 0 || pull(first) === pull(second)) return [];
  return [`What does most to ${way > 0 ? 'raise' : 'lower'} ${withArticle(label)}: ${nameOf(first)}.`];
}

function curveOf(steps: Step[], { name, label, unit }: Measure): Curve {
  return {
    id: 'compare.steps',
    title: `What each change does to ${withArticle(label)}`,
    note: 'A line is the 95% interval: if it crosses 0, the effect could be luck.',
    form: 'intervals',
    x: { label: 'Change', kind: 'name' },
    y: { label: unit === 'share' ? 'Effect, in percentage points' : 'Effect', unit },
    points: steps.flatMap((step, at) => pointOfDifference(`${at + 1}. ${nameOf(step)}`, step.differences[name], unit)),
  };
}
