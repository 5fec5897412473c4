import { expect, test } from 'vitest';
import { reports } from '../support/reports.ts';
import { HEALING } from '../support/scenarios.ts';

const scenario = (market) => ({
  characters: 20,
  duration: '20 weeks',
  brewing: { formulas: { healing: HEALING }, schedule: [{ brew: 'healing', every: '1 week' }] },
  market: { ...market, shortages: [{ id: 'siege', items: 'yarrow', supply: 0, from: '5 weeks', until: '9 weeks' }] },
});

const { open } = reports(
  { town: ['run', 'town.yaml'], far: ['run', 'far.yaml'] },
  { 'town.yaml': scenario({}), 'far.yaml': scenario({ visit_every: '2 weeks' }) },
);

/** What is drawn of the batches over time, in days: the shading, any dashed lines, and where the lines rise or fall. */
async function drawnIn(name) {
  const figure = (await open(name)).locator('figure[data-curve="brewing.batches"]');
  await figure.scrollIntoViewIfNeeded();
  await figure.locator('.mark-line').first().waitFor();
  return figure.evaluate((holder) => {
    const marks = (kind) => [...holder.querySelectorAll(`.role-mark.mark-${kind} > *`)];
    const corners = marks('line').map((line) =>
      line
        .getAttribute('d')
        .slice(1)
        .split('L')
        .map((at) => at.split(',')),
    );
    const dayOf = (x) => Math.round((140 * x) / corners[0].at(-1)[0]);
    const { x, width } = marks('rect')[0].getBBox();
    const turns = corners.flatMap((line) =>
      line.flatMap((to, at) => (at && to[1] !== line[at - 1][1] ? [line[at - 1], to] : [])),
    );
    return {
      shading: [x, x + width].map(dayOf),
      dashes: marks('rule').map(({ transform }) => dayOf(transform.baseVal[0].matrix.e)),
      turns: [...new Set(turns.map(([at]) => dayOf(at)))],
      caption: holder.querySelector('figcaption').textContent,
    };
  });
}

test("a shortage's shading, its dates and its effect cover the same days", async () => {
  expect(await drawnIn('town')).toEqual({
    shading: [35, 63],
    dashes: [],
    turns: [35, 63],
    caption: expect.stringContaining('siege, days 35 to 63.'),
  });
});

test('with rare visits, the shading keeps to the dates, and dashed lines mark when it is felt', async () => {
  expect(await drawnIn('far')).toEqual({
    shading: [35, 63],
    dashes: [42, 70],
    turns: [42, 70],
    caption: expect.stringMatching(/days 35 to 63 .*days 42 to 70/),
  });
});
