import type { RiskResult } from '../../analysis/risk.ts';
import { formatTime } from '../../text/times.ts';
import { chance, figure, ordinal, percent, plural } from '../../text/wording.ts';
import type { Page } from '../page.ts';

const MOST_ROWS = 30;
const BAR = 24;

export function riskPage(result: RiskResult): Page {
  const { doses, first_risky_dose: first, median_dose: median, settings } = result;
  const last = doses[doses.length - 1];
  const stride = Math.ceil(doses.length / MOST_ROWS);
  const shown = doses.filter(({ dose }) => (dose - 1) % stride === 0 || [first, median, last.dose].includes(dose));
  const hasSums = doses[0].arithmetic !== '';
  return {
    title: result.title ?? '',
    method: `${plural(doses.length, 'dose')}, one every ${String(settings['dosing.schedule.0.every'].value)}. The figures are exact`,
    answer: [
      `The risk of addiction by the ${ordinal(last.dose)} dose is ${chance(last.risk)}.`,
      ...(first
        ? [
            `The first risky dose is the ${ordinal(first)}; ${median ? `half are addicted by the ${ordinal(median)}` : 'fewer than half are addicted by the last'}.`,
          ]
        : []),
      safetySentence(result),
    ],
    sections: [
      {
        id: 'doses',
        title: stride > 1 ? `Dose by dose, showing one in ${stride}` : 'Dose by dose',
        tables: [
          {
            head: ['Dose', 'Day', hasSums ? 'Points, and chance' : 'Chance', 'Addicted by now', ''],
            rows: shown.map((dose) => [
              String(dose.dose),
              figure(dose.day),
              hasSums ? dose.arithmetic : percent(dose.chance),
              percent(dose.risk),
              bar(dose.risk),
            ]),
            figures: [0, 1, 3],
          },
        ],
      },
    ],
    header: result,
  };
}

function bar(share: number): string {
  const filled = Math.max(share > 0 ? 1 : 0, Math.floor(share * BAR));
  return '█'.repeat(filled) + '·'.repeat(BAR - filled);
}

function safetySentence({ safe_interval: safe, doses }: RiskResult): string {
  if (safe === null) return 'No interval is safe: even a lone dose carries a risk.';
  if (safe.seconds === 0) return 'Every interval is safe: these doses never add up.';
  const slack =
    safe.spare_points === 0
      ? 'It has no slack'
      : `It has ${plural(safe.spare_points, 'point')} to spare, but no slack in time`;
  const whom = doses[0].arithmetic === '' ? ', at the lowest fatigue,' : '';
  return `The shortest interval that is safe for ever${whom} is ${formatTime(safe.seconds)}. ${slack}: any sooner, and each dose comes to carry a chance of ${percent(safe.chance_if_sooner)}.`;
}
