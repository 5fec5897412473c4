import { figure, list, plural } from '../../text/wording.ts';
import type { LifeTotals } from '../model.ts';

export function recapBrewing(totals: LifeTotals): string {
  const [batches, blocked, lost, codified] = ['batches', 'blocked', 'spirit_lost', 'codified'].map(
    (key) => totals[`brewing.${key}`],
  );
  const facts = [
    `Brewed ${blocked > 0 ? `${figure(batches)} of ` : ''}${plural(batches + blocked, 'batch', 'batches')}`,
    codified > 0 && `codified ${plural(codified, 'new version')}`,
    lost > 0 && `lost ${figure(lost)} Spirit${totals['brewing.spirit_gone'] ? ', which was all of it' : ''}`,
  ];
  return `${list(facts.filter((fact) => fact !== false))}.`;
}
