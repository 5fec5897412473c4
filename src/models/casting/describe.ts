import type { MagicRules } from '../../rules/magic/rules.ts';
import { sum, tidy } from '../../text/numbers.ts';
import { chance, howMany, list, percent, plural } from '../../text/wording.ts';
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
    sentences: [
      isCast ? successSentence(life) : nothingCastSentence(life),
      kitSentence(life),
      hasLosses ? lossSentence(life) : '',
    ].filter(Boolean),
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
  const succeed = successes.isUnseen ? 'none was seen to succeed' : `${percent(successes.best / planned)} succeed`;
  const doubt = successes.doubt || (troubles.length === 0 ? short.doubt : '');
  return `Of ${plural(planned, 'planned cast')}, ${succeed}; ${list(troubles) || 'none was short or blocked'}${doubt}.`;
}

function nothingCastSentence({ record: { attempts }, settings }: CastingLife): string {
  return settings.schedule.length > 0 ? `No simulated character cast anything${attempts.doubt}.` : '';
}

function kitSentence({ record, spells, settings }: CastingLife): string {
  if (spells.length === 0) return '';
  const lacking = spells.filter(({ index }) => record.bySpell[index].shortfall.best > 0);
  if (lacking.length === 0) {
    const isSkillFixed = spells.every((spell) => (spell.settings.skill ?? settings.skill).isFixed);
    return `The starting kit meets the need of every spell${isSkillFixed ? '' : ', at each skill that was rolled'}.`;
  }
  const forSome = lacking.some(({ index }) => record.bySpell[index].shortfall.totals.min === 0);
  return `The starting kit falls short for ${list(
    lacking.map(({ name }) => name),
    'and',
    5,
  )}${forSome ? ', at least at lower skill' : ''}.`;
}

/** The chart's bar for an item is its whole share, and the bar's parts are the ways of losing it. */
function lossSentence(life: CastingLife): string {
  const [{ name, shares }] = firstLosses(life);
  const ways = LOSSES.map((how, at) => ({ how, share: shares[at] }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
  const how = ways.length === 1 ? ways[0].how : list(ways.map(({ how, share }) => `${how} for ${chance(share)}`));
  const whole = tidy(sum(shares));
  const who = whole === 1 ? howMany(whole) : `${chance(whole)}${whole < 0.01 ? '' : ' of'} characters`;
  return `The first thing to go is most often ${name}, as it is for ${who}: it ${how}.`;
}
