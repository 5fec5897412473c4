import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launch } from '../test/support/browser.ts';
import type { Measure } from './job.ts';

/** A reader looks at the page for this long before moving anything. */
const READING_MS = 2000;

/** Runs in the page: the time from a slider's move to the frame that shows another headline. */
function timeMove(slider: HTMLInputElement, value: string): Promise<number> {
  const answer = document.getElementById('answer') as HTMLElement;
  const [before, start] = [answer.firstElementChild?.textContent, performance.now()];
  slider.value = value;
  slider.dispatchEvent(new Event('input', { bubbles: true }));
  return new Promise((resolve) => {
    const look = () =>
      answer.firstElementChild?.textContent === before
        ? requestAnimationFrame(look)
        : resolve(performance.now() - start);
    look();
  });
}

/** Moves a slider of a fresh report in Chromium to each value in turn, `gapMs` after each headline, and times the last. */
export const sliderMove = (scenario: string, label: string, values: number[], gapMs = 0): Measure => ({
  unit: 'ms',
  async take() {
    const folder = mkdtempSync(join(tmpdir(), 'athanor-'));
    const report = join(folder, 'report.html');
    execFileSync(process.execPath, ['dist/cli.js', 'run', scenario, '--out', report]);
    const browser = await launch();
    try {
      const page = await browser.newPage({ offline: true, viewport: { width: 1280, height: 900 } });
      await page.goto(pathToFileURL(report).href);
      let time = Number.NaN;
      const slider = await page.getByLabel(label).elementHandle();
      for (const [at, value] of values.entries()) {
        await page.waitForTimeout(at === 0 ? READING_MS : gapMs);
        time = await slider.evaluate(timeMove, String(value));
      }
      return time;
    } finally {
      await browser.close();
      rmSync(folder, { recursive: true });
    }
  },
});
