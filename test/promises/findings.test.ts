import { expect, test } from 'vitest';
import { run } from '../../src/analysis/run.ts';
import { engine, hunger, load } from '../support/scenarios.ts';

test("a run's sections keep their findings", async () => {
  const { sections } = await run(load({ ...hunger(), characters: 100 }), engine);
  expect(sections[0].findings[0]).toMatchObject({
    text: expect.any(String),
    weight: expect.any(Number),
    curve: 'dosing.risk',
  });
});
