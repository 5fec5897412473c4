import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import { expect, onTestFinished, test } from 'vitest';
import { programCalled } from '../support/browser.ts';
import { athanor, folderWith } from '../support/command.ts';
import { bundled } from '../support/reports.ts';

test('in Firefox, a report draws its charts, and follows a slider and an edit', async () => {
  const folder = folderWith();
  athanor(['run', bundled('hunger'), '--out', 'report.html'], folder);
  const executablePath = programCalled('firefox-esr', 'firefox');
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.setDefaultTimeout(120_000);
  page.on('pageerror', ({ message }) => errors.push(message));
  await page.setViewport({ width: 1280, height: 1400 });
  await page.goto(pathToFileURL(join(folder, 'report.html')).href);

  // Only a chart that the page's own script has drawn has these classes.
  const lineOf = async () =>
    (await page.waitForSelector('[data-curve="dosing.risk"] .mark-line path')).evaluate((path) =>
      path.getAttribute('d'),
    );
  const answer = async () => {
    await page.waitForSelector('body[data-state=done]');
    return page.$eval('#answer', ({ textContent }) => textContent);
  };
  const first = await lineOf();
  expect(
    await page.$$eval('.chart svg', (all) => all.filter(({ clientHeight }) => clientHeight > 100).length),
  ).toBeGreaterThan(2);

  await page.focus('input[name="dosing.substances.hunger.level"]');
  for (const key of ['Home', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  expect(await answer()).toContain('(37%)');
  await expect
    .poll(() => page.$$eval('[data-curve="dosing.risk"] .mark-line path', (all) => all.at(-1).getAttribute('d')), {
      timeout: 60_000,
    })
    .not.toBe(first);

  await page.$eval('#scenario', (box) => {
    box.focus();
    box.setSelectionRange(box.value.indexOf('level: 2'), box.value.indexOf(', force'));
  });
  await page.keyboard.type('level: 3');
  expect(await answer()).toContain('(87.2%)');
  expect(errors).toEqual([]);
});
