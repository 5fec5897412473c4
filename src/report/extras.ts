import { pickStories } from '../analysis/explain.ts';
import { compile } from '../analysis/header.ts';
import { runStudies } from '../analysis/studies.ts';
import type { Engine } from '../engine/engine.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { type Extras, lifeOf } from './pages/run.ts';

const MOST_SEARCHED = 500;

export const studiesOf = (scenario: Scenario, engine: Engine): Promise<Extras['studies']> =>
  runStudies(scenario, engine.quiet);

export function livesOf(scenario: Scenario): Extras['lives'] {
  const among = Math.min(compile(scenario).settings.characters, MOST_SEARCHED);
  return pickStories(scenario, ['median', 'worst'], among).map(lifeOf);
}

export async function extrasOf(scenario: Scenario, engine: Engine): Promise<Extras> {
  return { studies: await studiesOf(scenario, engine), lives: livesOf(scenario) };
}
