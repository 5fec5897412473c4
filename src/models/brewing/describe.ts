import { trueFormula } from '../../rules/potions/routes.ts';
import type { Metric } from '../../tally/metric.ts';
import { capital, figure, howMany, list, percent, plural } from '../../text/wording.ts';
import type { Description } from '../model.ts';
import { batchesCurve, fidelityCurve, spiritCurve, triesCurve, versionsCurve } from './curves.ts';
import type { Formula } from './formula.ts';
import type { BrewingLife } from './life.ts';
import { BLOCKED } from './record.ts';

export function describeBrewing(life: BrewingLife): Description {
  const { record, settings, formulas, hasPotions } = life;
  const hasCodified = record.codified.best > 0;
  const isRare = formulas.some((formula) => formula.settings.rarity > 1);
  return {
    sentences: [
      yieldSentence(life),
      hasPotions && record.batches.best > 0 ? spiritSentence(life) : '',
      hasCodified ? codifiedSentence(life) : '',
      record.unserved.best > 0 ? `The shelf is empty for ${record.unserved.text} of the planned uses.` : '',
      ...formulas.slice(0, 3).map((formula) => trueFormulaSentence(life, formula)),
    ].filter(Boolean),
    caveats: [
      hasPotions
        ? `The source gives no target number for a potion's roll: ${settings.rules.int_target} is assumed, as are the reagents' potencies.`
        : '',
      isRare
        ? 'The source gives rarity no odds: it is assumed that all components turn up on a day with chance (11 − rarity) in 10.'
        : '',
    ].filter(Boolean),
    curves: [
      ...(hasPotions && record.uses.best > 0 ? [fidelityCurve(life), spiritCurve(life)] : []),
      batchesCurve(life),
      ...(hasCodified ? [triesCurve(life), versionsCurve(life)] : []),
    ],
    trouble: record.results.shares('batches blocked', [BLOCKED]),
  };
}

function yieldSentence(life: BrewingLife): string {
  const { batches, blocked, effects, uses, doses } = life.record;
  if (batches.best === 0) return nothingBrewedSentence(life);
  const made = life.hasPotions ? effectsClause(effects, uses) : `, which make ${plural(doses.best, 'dose')}`;
  const lost =
    blocked.best > 0
      ? `; ${percent(blocked.best / (blocked.best + batches.best))} of the planned batches are blocked`
      : '';
  return `On average a brewer makes ${plural(batches.best, 'batch', 'batches')}${made}${lost}.`;
}

function nothingBrewedSentence({ record: { batches, blocked }, settings }: BrewingLife): string {
  if (settings.schedule.every(({ brew }) => brew === undefined)) return 'Nothing is scheduled to be brewed.';
  if (batches.isUnseen)
    return `No simulated character brewed anything${blocked.best > 0 ? ': every batch was blocked' : ''}${batches.doubt}.`;
  return blocked.best > 0 ? 'Every batch is blocked: nothing is brewed.' : 'No batch falls due within the run.';
}

function effectsClause(effects: Metric, uses: Metric): string {
  if (uses.best === 0) return `, and no dose was used${uses.doubt}`;
  const some = effects.isUnseen ? 'none' : effects.text;
  return `, and ${some} of ${plural(uses.best, 'use')} ${effects.isUnseen ? 'took' : 'take'} effect${effects.doubt}`;
}

function spiritSentence({ record: { spiritLost, spiritGone } }: BrewingLife): string {
  if (spiritLost.best === 0) return `No simulated brewer loses any Spirit${spiritLost.doubt}.`;
  const gone = spiritGone.best > 0 ? ` ${capital(howMany(spiritGone.best))} lose all of it and must stop.` : '';
  const unlucky = spiritLost.percentile(0.95);
  const spread =
    unlucky > 0 ? `the unluckiest one in twenty lose ${figure(unlucky)} or more` : 'at most one in twenty lose any';
  return `That costs ${spiritLost.text} Spirit on average; ${spread}.${gone}`;
}

function codifiedSentence({ record: { codified, triesToCodify } }: BrewingLife): string {
  return `A brewer codifies ${plural(codified.best, 'new version')} on average, each typically within ${plural(triesToCodify.percentile(0.5), 'try', 'tries')}.`;
}

function trueFormulaSentence({ record }: BrewingLife, formula: Formula): string {
  const { components } = trueFormula(formula.versionMap);
  if (components.length === formula.original.components.length) return '';
  const which = formula.versionMap.isComplete
    ? 'The true formula'
    : 'The best formula found (the search stopped at its bound)';
  return `${which} of ${formula.name} is ${list(components, 'and', 24)}; the shortest that a brewer knows at the end has ${record.components[formula.index].text} components on average.`;
}
