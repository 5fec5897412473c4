import { expect, test } from 'vitest';
import { edit, move, reports } from '../support/reports.ts';

const DRAFT = `characters: 500
dosing:
  fatigue: 5
  substances: { hunger: { level: 5, force: 4 } }
  schedule: [{ take: hunger, every: 1 week, times: 12 }]
expect: { dosing.addicted.*: 30%..40% }
observed: { dosing.addicted: 15 of 40 }
`;

const { open } = reports({ draft: ['run', 'draft.yaml'] }, { 'draft.yaml': DRAFT });
const verdictsOf = (page) => page.locator('#targets tbody tr > :first-child').allTextContents();

test("the file's targets follow a slider, and one that names nothing is refused as in a terminal", async () => {
  const page = await open('draft');
  expect(await verdictsOf(page)).toEqual(['NOT MET', 'DOES NOT FIT']);
  await move(page, 'hunger level', '2');
  expect(await verdictsOf(page)).toEqual(['met', 'fits']);
  await edit(page, 'dosing.addicted.*', 'dosing.hooked.*', 'failed');
  expect(await page.locator('#problems li').allTextContents()).toEqual([expect.stringMatching(/^Line 6.*no metric/)]);
});
