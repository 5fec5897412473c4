import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launch } from './browser.ts';
import { athanor, folderWith } from './command.ts';

export const bundled = (name) => resolve('scenarios', `${name}.yaml`);

/** Opens the reports of these commands in Chromium, offline. A test fails on any error, dialog or request in its page. */
export function reports(commands, files = {}) {
  const folder = folderWith(files);
  const [mishaps, made] = [[], new Set()];
  let browser;

  beforeAll(async () => {
    browser = await launch();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    expect(mishaps.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  async function open(name, options = {}) {
    if (!made.has(name)) expect(athanor([...commands[name], '--out', `${name}.html`], folder).stderr).toBe('');
    made.add(name);
    const context = await browser.newContext({ offline: true, viewport: { width: 1280, height: 900 }, ...options });
    const page = await context.newPage();
    page.setDefaultTimeout(120_000);
    page.on('pageerror', ({ message }) => mishaps.push(message));
    page.on('console', (message) => mishaps.push(message.text()));
    page.on('dialog', (dialog) => mishaps.push(dialog.message()));
    page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || mishaps.push(request.url()));
    await page.goto(pathToFileURL(join(folder, `${name}.html`)).href);
    return page;
  }

  return { open, folder };
}

/** Waits for the run to end, and insists that it ends in this way. */
export async function settled(page, state = 'done') {
  const body = await page.waitForSelector('body[data-state=done], body[data-state=failed]');
  expect(await body.getAttribute('data-state'), await page.locator('#status').textContent()).toBe(state);
}

export const answerOf = (page) => page.locator('#answer').textContent();
export const figuresOf = (page) => page.locator('#figures').textContent();
export const boxOf = (page) => page.getByRole('textbox', { name: 'Scenario', exact: true });

export async function move(page, label, value, state = 'done') {
  await page.locator('aside details').evaluateAll((all) => all.map((details) => details.setAttribute('open', '')));
  await page.getByLabel(label, { exact: true }).fill(value);
  await settled(page, state);
}

/** Replaces some of the scenario's text. */
export async function edit(page, old, fresh, state = 'done') {
  const text = await boxOf(page).inputValue();
  expect(text).toContain(old);
  await boxOf(page).fill(text.replace(old, fresh));
  await settled(page, state);
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).first().click()]);
  return readFileSync(await file.path());
}

/** The figures that the terminal gives for the scenario as the page saves it, far from any other file. */
export async function savedFigures(page) {
  const folder = folderWith({ 'saved.yaml': await download(page, 'Save scenario') });
  return athanor(['run', 'saved.yaml', '--format', 'csv', '--no-report'], folder).stdout;
}
