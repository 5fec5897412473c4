import { formatTime } from '../../text/times.ts';
import { percent, plural } from '../../text/wording.ts';

export interface SafeIntervalResult {
  seconds: number;
  /** The points by which a dose stays clear of any risk. Null where the interval was found by trial. */
  spare_points: number | null;
  chance_if_sooner: number;
  /** Where it was found by trial, the doses that were tried. Otherwise it is safe for ever. */
  over_doses?: number;
}

export function safetySentence(
  safe: SafeIntervalResult | null,
  { isLoneDoseRisky, hasOneFatigue }: { isLoneDoseRisky: boolean; hasOneFatigue: boolean },
): string {
  if (safe === null)
    return `No interval is safe: ${isLoneDoseRisky ? 'even the first dose carries a risk' : 'in the end a dose carries a risk, however far apart they are'}.`;
  const { seconds, spare_points: spare, chance_if_sooner: sooner, over_doses: doses } = safe;
  const span = doses === undefined ? 'for ever' : `over ${plural(doses, 'dose')}`;
  if (seconds === 0) return `Every interval is safe ${span}: these doses never add up to a risk.`;
  const lead = `The shortest interval that is safe ${span}`;
  if (spare === null)
    return `${lead} is ${formatTime(seconds)}. Any sooner, and a dose can carry a chance of ${percent(sooner)}.`;
  const slack = spare === 0 ? 'It has no slack' : `It has ${plural(spare, 'point')} to spare, but no slack in time`;
  return `${lead}${hasOneFatigue ? '' : ', at the lowest fatigue,'} is ${formatTime(seconds)}. ${slack}: any sooner, and each dose comes to carry a chance of ${percent(sooner)}.`;
}
