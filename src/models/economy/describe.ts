import { type Curve, DAYS } from '../../tally/curve.ts';
import { sum } from '../../text/numbers.ts';
import { DAY, formatTime } from '../../text/times.ts';
import { list, percent, plural } from '../../text/wording.ts';
import type { Description } from '../model.ts';
import type { EconomyLife } from './life.ts';

export function describeEconomy(life: EconomyLife): Description {
  const { world, weight, inShortage } = life;
  const { visit_every, supply, price_factor } = world.market.remoteness;
  const isRemote = visit_every !== DAY || supply !== 1 || price_factor !== 1;
  const isRandom = world.market.shortages.some(({ isScheduled }) => !isScheduled);
  return {
    sentences: [spendingSentence(life), theftSentence(life)].filter(Boolean),
    caveats: isRemote
      ? [
          `Distance from trade is assumed to mean a visit every ${formatTime(visit_every)}, ${percent(supply)} of the usual supply, and ${price_factor} times the prices.`,
        ]
      : [],
    curves: [
      ...(life.spent.best > 0 || life.left ? [moneyCurve(life)] : []),
      ...(weight.best > 0 ? [weightCurve(life)] : []),
    ],
    trouble: isRandom ? inShortage.sharesOfTime('characters under a shortage') : undefined,
  };
}

function spendingSentence({ spent, left, weight, world }: EconomyLife): string {
  const parts = world.purse.accounts.filter((account) => account.spent.best > 0);
  const split =
    parts.length > 1 ? ` (${list(parts.map((account) => `${account.spent.text} on ${account.what}`))})` : '';
  const facts = [
    spent.isUnseen ? '' : `spends ${spent.text}${split}`,
    left ? `ends with ${left.isUnseen ? 'an empty purse' : left.text}` : '',
    weight.best > 0 ? `carries ${weight.text} lb of ingredients` : '',
  ].filter(Boolean);
  return [
    spent.isUnseen ? `No simulated character spent anything${spent.doubt}.` : '',
    facts.length > 0 ? `On average a character ${list(facts)}.` : '',
  ]
    .join(' ')
    .trim();
}

function theftSentence({ stolen, thefts, settings }: EconomyLife): string {
  if (stolen.best > 0) return `Thieves take ${stolen.text} worth, in ${plural(thefts.best, 'theft')} on average.`;
  return settings.theft && thefts.isUnseen ? `No simulated character was robbed${thefts.doubt}.` : '';
}

function moneyCurve({ world, left, received }: EconomyLife): Curve {
  const spending = world.purse.accounts
    .filter(({ spent }) => spent.best > 0)
    .map(({ what, overTime }) => overTime.means(`spent on ${what}`));
  const purse = received
    .means('in the purse')
    .map((point, at) => ({ ...point, y: Math.max(0, point.y - sum(spending.map((points) => points[at].y))) }));
  return {
    id: 'market.money',
    title: left ? 'Money spent so far, and money left' : 'Money spent so far',
    note: 'The mean per character. The starting kit and pantry are not counted.',
    form: 'line',
    x: DAYS,
    y: { label: 'Dollars', unit: 'money' },
    shades: world.market.shades(world.clock.endOf()),
    points: [...spending.flat(), ...(left ? purse : [])],
  };
}

function weightCurve({ world }: EconomyLife): Curve {
  return {
    id: 'market.weight',
    title: 'The weight of ingredients carried',
    note: 'The mean per character, kit and pantry together.',
    form: 'line',
    x: DAYS,
    y: { label: 'Pounds', unit: 'number' },
    shades: world.market.shades(world.clock.endOf()),
    points: world.belongings.weightOverTime.means('carried'),
  };
}
