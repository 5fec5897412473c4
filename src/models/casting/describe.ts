import type { MagicRules } from '../../rules/magic/rules.ts';
import { sum } from '../../text/numbers.ts';
import { howMany, list, percent, plural } from '../../text/wording.ts';
import type { Description } from '../model.ts';
import { firstLosses, lossesCurve, needCurve, outcomesCurve, troubleCurve } from './curves.ts';
import type { CastingLife } from './life.ts';
import { BLOCKED, LOSSES, SHORT } from './record.ts';

export function describeCasting(life: CastingLife): Description {
  const { record, spells, settings } = life;
  const isCast = record.attempts.best + record.blocked.best > 0;
  const bounded = spells.filter(({ chain }) => chain.isUpperBound).map(({ name }) => name);
  const hasLosses = firstLosses(life).length > 0;
  return {
    sentences: [isCast ? successSentence(life) : '', kitSentence(life), hasLosses ? lossSentence(life) : ''].filter(
      Boolean,
    ),
    caveats: [
      `The source leaves casting short to the GM: ${effectOfShort(settings.rules)} is assumed.`,
      bounded.length > 0
        ? `The search for the shortest chain stopped at its bound, so the prerequisite count is an upper bound for ${list(bounded)}.`
        : '',
    ].filter(Boolean),
    curves: [
      ...(isCast ? [outcomesCurve(life), troubleCurve(life)] : []),
      needCurve(life),
      ...(hasLosses ? [lossesCurve(life)] : []),
    ],
    trouble: record.overTime.shares('casts short or blocked', [SHORT, BLOCKED]),
  };
}

function effectOfShort(rules: MagicRules): string {
  if (!rules.cast_short) return 'that it is impossible';
  const effects = [
    rules.penalty_per_missing > 0 ? `−${rules.penalty_per_missing} to skill for each missing ingredient` : '',
    rules.penalty_when_short > 0 ? `−${rules.penalty_when_short} to skill for being short at all` : '',
    rules.energy_per_missing > 0 ? `+${rules.energy_per_missing} energy for each missing ingredient` : '',
  ];
  return list(effects.filter(Boolean)) || 'no effect';
}

function successSentence({ record: { attempts, blocked, short, successes } }: CastingLife): string {
  const planned = attempts.best + blocked.best;
  const troubles = [
    short.best > 0 ? `${percent(short.best / planned)} are cast short of ingredients` : '',
    blocked.best > 0 ? `${percent(blocked.best / planned)} are blocked` : '',
  ].filter(Boolean);
  return `Of ${plural(planned, 'planned cast')}, ${percent(successes.best / planned)} succeed; ${list(troubles) || 'none was short or blocked'}.`;
}

function kitSentence({ record, spells }: CastingLife): string {
  const lacking = spells.filter(({ index }) => record.bySpell[index].shortfall.best > 0);
  if (lacking.length === 0) return spells.length > 0 ? 'The starting kit meets the need of every spell.' : '';
  const forSome = lacking.some(({ index }) => record.bySpell[index].shortfall.totals.min === 0);
  return `The starting kit falls short for ${list(
    lacking.map(({ name }) => name),
    'and',
    5,
  )}${forSome ? ', at least at lower skill' : ''}.`;
}

function lossSentence(life: CastingLife): string {
  const [{ name, shares }] = firstLosses(life);
  const how = ['running out', 'breaking', 'being stolen'][
    LOSSES.findIndex((_, at) => shares[at] === Math.max(...shares))
  ];
  return `The first thing to go is most often ${name}, by ${how}: so it is for ${howMany(sum(shares))}.`;
}
