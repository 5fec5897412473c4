import { THIRDS } from '../../rules/magic/elixirs.ts';
import { type Curve, DAYS } from '../../tally/curve.ts';
import { money, percent, plural } from '../../text/wording.ts';
import type { Description } from '../model.ts';
import type { ElixirsLife } from './life.ts';

export const [MADE, FAILED, BLOCKED] = [0, 1, 2];

export function describeElixirs(life: ElixirsLife): Description {
  return {
    sentences: [yieldSentence(life)],
    caveats: ["One roll against the alchemist's skill per batch, with the materials lost on a failure, is assumed."],
    curves: [costCurve(life), batchesCurve(life)].filter(({ points }) => points.length > 0),
    trouble: life.results.shares('elixirs blocked', [BLOCKED]),
  };
}

function yieldSentence({ made, blocked, failed, account }: ElixirsLife): string {
  const planned = made.best + failed.best + blocked.best;
  if (planned === 0) return `No simulated character had an elixir batch to brew${made.doubt}.`;
  const each = made.best > 0 ? `, at ${money(account.spent.best / made.best)} for each elixir made` : '';
  const succeed = made.isUnseen ? 'none was seen to succeed' : `${made.text} succeed${each}`;
  const lost = blocked.best > 0 ? `${percent(blocked.best / planned)} are blocked` : 'none was blocked';
  return `Of ${plural(planned, 'planned elixir batch', 'planned elixir batches')}, ${succeed}; ${lost}${made.doubt || blocked.doubt}.`;
}

function costCurve({ recipes, costs }: ElixirsLife): Curve {
  const brewed = recipes.filter(({ index }) => costs[index][THIRDS.length] > 0);
  return {
    id: 'elixirs.cost',
    title: 'What a batch cost, third by third',
    note: 'The mean over the batches that were brewed.',
    form: 'bars',
    x: { label: 'Recipe', kind: 'name' },
    y: { label: 'Dollars per batch', unit: 'money' },
    points: THIRDS.flatMap((series, third) =>
      brewed.map(({ name, index }) => ({ series, x: name, y: costs[index][third] / costs[index][THIRDS.length] })),
    ),
  };
}

function batchesCurve({ recipes, results, world }: ElixirsLife): Curve {
  const goods = recipes.flatMap(({ generic, sources }) => [generic, ...sources.map(({ good }) => good)]);
  return {
    id: 'elixirs.batches',
    title: 'How many elixir batches are blocked or spoilt, over time',
    form: 'line',
    x: DAYS,
    y: { label: 'Share of planned batches', unit: 'share' },
    shades: world.market.shades(world.clock.endOf('elixirs'), goods),
    points: [...results.shares('blocked', [BLOCKED]), ...results.shares('spoilt', [FAILED])],
  };
}
