import { pointOf, SHARE_OF_CHARACTERS } from '../../tally/curve.ts';
import { range } from '../../text/numbers.ts';
import type { Study } from '../model.ts';
import type { DosingLife } from './life.ts';

export function fatigueStudy({ regimen, isFixed }: DosingLife): Study {
  const { fatigue } = regimen.settings;
  const step = Math.ceil(Math.max(15, fatigue.highest + 2) / (isFixed ? 20 : 8));
  const values = range(0, Math.ceil(Math.max(15, fatigue.highest + 2) / step)).map((index) => index * step);
  return {
    runs: values.map((value) => ({ 'dosing.fatigue': value })),
    metrics: ['dosing.addicted'],
    chart: (results) => ({
      id: 'dosing.by_fatigue',
      title: 'How the risk of addiction falls as fatigue rises',
      note: `The same doses, for characters who all have that many fatigue points. This scenario has ${fatigue.text}.`,
      form: 'line',
      x: { label: 'Fatigue points', kind: 'number' },
      y: SHARE_OF_CHARACTERS,
      current: fatigue.isFixed ? fatigue.lowest : undefined,
      points: results.map((metrics, at) => pointOf('addicted', values[at], metrics['dosing.addicted'])),
    }),
  };
}
