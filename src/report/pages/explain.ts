import type { ExplainResult } from '../../analysis/explain.ts';
import { formatValue } from '../../tally/measure.ts';
import { capital, figure } from '../../text/wording.ts';
import type { Page } from '../page.ts';
import { storyTable } from './common.ts';

export function explainPage(name: string, result: ExplainResult): Page {
  const { character, picked, totals, measures, characters, seed } = result;
  const why = picked ? `, the ${picked.as} for ${picked.metric}` : '';
  const told = measures.filter(
    ({ name: metric, isHeadline, isDetail }) => isHeadline || (!isDetail && totals[metric] !== 0),
  );
  const rows = told.map(({ name: metric, label, unit }) =>
    unit === 'share'
      ? [capital(label.replace(/^chance of /, '')), totals[metric] === 1 ? 'yes' : 'no']
      : [capital(label), formatValue(totals[metric], unit)],
  );
  return {
    title: result.title ?? name,
    method: `Character ${figure(character)} of ${figure(characters)}${why}, seed ${seed}`,
    answer: [],
    sections: [
      { id: 'life', title: 'Life', tables: [storyTable(result)] },
      { id: 'totals', title: 'Totals', tables: [{ head: ['This character', 'Total'], rows, figures: [1] }] },
    ],
    header: result,
  };
}
