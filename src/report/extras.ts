import { pickStories } from '../analysis/explain.ts';
import { compile } from '../analysis/header.ts';
import { runStudies } from '../analysis/studies.ts';
import type { Engine } from '../engine/engine.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { type Extras, lifeOf } from './pages/run.ts';

const MOST_SEARCHED = 500;

export async function extrasOf(scenario: Scenario, engine: Engine): Promise<Extras> {
  const studies = await runStudies(scenario, engine.quiet);
  const stories = pickStories(
    scenario,
    ['median', 'worst'],
    Math.min(compile(scenario).settings.characters, MOST_SEARCHED),
  );
  return { studies, lives: stories.map(lifeOf) };
}
