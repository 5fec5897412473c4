import { DAY, formatTime } from '../../text/times.ts';
import { capital, figure, howMany, list, ordinal, plural } from '../../text/wording.ts';
import type { Description } from '../model.ts';
import { onsetCurve, riskCurve, statesCurve, termsCurve } from './curves.ts';
import type { DosingLife } from './life.ts';

export function describeDosing(life: DosingLife): Description {
  const { record, regimen } = life;
  const hasAftermath = regimen.drugs.some(({ cureAfter, craving }) => cureAfter ?? craving);
  const isSeen = record.addicted.estimate.mean > 0;
  const aftermath = hasAftermath && record.addiction.days.best > 0;
  return {
    sentences: [riskSentence(life), isSeen ? onsetSentence(life) : '', aftermath ? aftermathSentence(life) : ''].filter(
      Boolean,
    ),
    caveats: [
      hasAftermath
        ? "The source says nothing of what follows addiction: cures and cravings are this scenario's assumptions."
        : '',
      life.isSolvable && !life.exactOnsets
        ? 'There is no exact risk: working it out would pass the bound of 100,000 states, or of 5 million steps.'
        : '',
    ].filter(Boolean),
    curves: [
      riskCurve(life),
      termsCurve(life),
      ...(isSeen ? [onsetCurve(life)] : []),
      ...(aftermath ? [statesCurve(life)] : []),
    ],
    trouble: record.addiction.shares('characters addicted'),
  };
}

function riskSentence(life: DosingLife): string {
  const { addicted, addictedTo, doses } = life.record;
  const ranked = life.drugsByRisk;
  const days = Math.max(1, Math.round(life.end / DAY));
  const byDose = life.isFixed && life.drugsTaken.length === 1 && doses.best > 0;
  const when = byDose ? `by the ${ordinal(doses.best)} dose` : `within ${formatTime(days * DAY)}`;
  if (addicted.best === 0 && !addicted.isUnseen) return `Nobody forms an addiction ${when}: the risk is exactly 0.`;
  if (addicted.best === 0)
    return `No simulated character formed an addiction ${when}, so the risk is ${addicted.text}.`;
  const what = ranked.length === 1 ? ranked[0].name : 'something';
  const figureNote = addicted.best < 0.01 ? '' : ` (${addicted.text})`;
  const each =
    ranked.length > 1
      ? `: ${list(
          ranked.map(({ name, index }) => `${name} takes ${addictedTo[index].text}`),
          'and',
          4,
        )}`
      : '';
  return `${capital(howMany(addicted.best, addicted.estimate.could_miss === undefined))}${figureNote} are hooked on ${what} ${when}${each}.`;
}

function onsetSentence({ record }: DosingLife): string {
  if (record.doses.totals.max <= 1) return '';
  const dose = ordinal(record.dosesToOnset.percentile(0.5));
  return `At least half of those are hooked by the ${dose} dose, around day ${figure(record.daysToOnset.percentile(0.5))}.`;
}

function aftermathSentence({ record }: DosingLife): string {
  const parts = [
    record.withdrawal.days.best > 0 ? `${record.withdrawal.days.text} of them in withdrawal` : '',
    record.relapse.days.best > 0 ? `${record.relapse.days.text} after a relapse` : '',
  ].filter(Boolean);
  return `On average a character spends ${plural(record.addiction.days.best, 'day')} addicted${parts.length > 0 ? `, ${list(parts)}` : ''}.`;
}
