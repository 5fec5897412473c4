import { roughTimes } from '../../text/averages.ts';
import { list, plural } from '../../text/wording.ts';
import type { LifeTotals } from '../model.ts';

const HOOKED_ON = 'dosing.addicted.';

export function recapDosing(totals: LifeTotals): string {
  const hooked = Object.keys(totals).flatMap((name) =>
    name.startsWith(HOOKED_ON) && totals[name] === 1 ? name.slice(HOOKED_ON.length) : [],
  );
  const doses = `Took ${plural(totals['dosing.doses'], 'dose')}`;
  if (hooked.length === 0) return `${doses}, and formed no addiction.`;
  const relapses = totals['dosing.relapses'];
  return `${doses}, and was hooked on ${list(hooked)}${relapses > 0 ? `, relapsing ${roughTimes(relapses)}` : ''}.`;
}
