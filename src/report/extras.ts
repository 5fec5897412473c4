import { pickStories } from '../analysis/explain.ts';
import { compile } from '../analysis/header.ts';
import { runStudies, type StudyResult } from '../analysis/studies.ts';
import type { Engine } from '../engine/engine.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Curve } from '../tally/curve.ts';
import { type Extras, lifeOf } from './pages/run.ts';

const MOST_SEARCHED = 500;

/** `onCurve` is given each study's curve as soon as it is known. */
export async function extrasOf(
  scenario: Scenario,
  engine: Engine,
  onCurve?: (curve: Curve) => Promise<void>,
): Promise<Extras> {
  const studies: StudyResult[] = [];
  for await (const study of runStudies(scenario, engine.quiet)) {
    studies.push(study);
    await onCurve?.(study.curve);
  }
  const among = Math.min(compile(scenario).settings.characters, MOST_SEARCHED);
  return { studies, lives: pickStories(scenario, ['median', 'worst'], among).map(lifeOf) };
}
