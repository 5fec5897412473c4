import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { launch } from '../support/browser.ts';
import { athanor, folderWith } from '../support/command.ts';

const NAMES = ['black lotus', 'black lotus resin', 'black poppy', 'dreamleaf', 'emberwort', 'glim', 'glimmer'];
const LIST = {
  characters: 100,
  dosing: {
    fatigue: 5,
    substances: Object.fromEntries(NAMES.map((name) => [name, { level: 5, force: 4 }])),
    schedule: NAMES.map((take, at) => ({ take, at: `${9 * at} weeks`, every: '1 week', times: 3 })),
    rules: { other_addiction_points: 0 },
  },
};

test('on a phone, each match has a bar of its own, labelled with what differs', async () => {
  const folder = folderWith({ 'list.yaml': LIST });
  const flags = ['--vary', 'dosing.substances.*.level=1..10', '--target', 'dosing.addicted.*=4%..16%'];
  const { matches } = JSON.parse(
    athanor(['tune', 'list.yaml', ...flags, '--out', 'tune.html', '--format', 'json'], folder).stdout,
  );
  const browser = await launch();
  try {
    const page = await browser.newPage({ offline: true, viewport: { width: 375, height: 700 } });
    await page.goto(pathToFileURL(join(folder, 'tune.html')).href);
    const chart = page.locator('#matches figure').first();
    await chart.scrollIntoViewIfNeeded();
    const drawing = chart.locator('svg:visible').first();
    // It is drawn anew at the phone's width, where the first drawing would only have shrunk.
    await expect
      .poll(() => drawing.evaluate((svg) => svg.viewBox.baseVal.width), { timeout: 30_000 })
      .toBeLessThan(375);
    const { rows, labels, right } = await drawing.evaluate((svg) => ({
      rows: [...svg.querySelectorAll('.mark-rect path')].map((bar) => Math.round(bar.getBoundingClientRect().top)),
      labels: [...svg.querySelectorAll('.role-axis-label text')]
        .map((text) => [...text.childNodes].map(({ textContent }) => textContent).join(' '))
        .filter((text) => /^\d+\. /.test(text)),
      right: svg.getBoundingClientRect().right,
    }));
    const differences = matches.map(({ set }) =>
      NAMES.filter((name) => set[`dosing.substances.${name}.level`] === 3).map((name) => `${name} level 3`),
    );
    expect(labels).toEqual(differences.map((some, at) => `${at + 1}. ${some.join(', ') || 'the nearest'}`));
    expect([rows.length, new Set(rows).size]).toEqual([12, 12]);
    expect(right).toBeLessThanOrEqual(375);
  } finally {
    await browser.close();
  }
});
