import { roughTimes } from '../../text/averages.ts';
import { figure, list, plural } from '../../text/wording.ts';
import type { LifeTotals } from '../model.ts';

export function recapCasting(totals: LifeTotals): string {
  const [attempts, blocked, successes, short, lost] = ['attempts', 'blocked', 'successes', 'short', 'items_lost'].map(
    (key) => totals[`casting.${key}`],
  );
  if (attempts + blocked === 0) return 'Cast nothing.';
  const facts = [
    `Succeeded in ${figure(successes)} of ${plural(attempts + blocked, 'planned cast')}`,
    short > 0 && `cast short of ingredients ${roughTimes(short)}`,
    blocked > 0 && `was blocked ${roughTimes(blocked)}`,
    lost > 0 && `broke ${plural(lost, 'item')}`,
  ];
  return `${list(facts.filter((fact) => fact !== false))}.`;
}
