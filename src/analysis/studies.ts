import type { Engine } from '../engine/engine.ts';
import { withOverrides } from '../scenario/overrides.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Curve } from '../tally/curve.ts';
import { clamp, sum } from '../text/numbers.ts';
import { plural } from '../text/wording.ts';
import { bare, compile } from './header.ts';

export interface StudyResult {
  section: string;
  curve: Curve;
  verdict?: string;
}

/** The events that the side comparisons of one report may cost together. */
const BUDGET = 1_200_000;

/** The comparisons that each section wants in every report, on few enough characters to keep a report quick. */
export async function* runStudies(scenario: Scenario, engine: Engine): AsyncGenerator<StudyResult> {
  const { parts, cost, settings } = compile(scenario);
  const studies = parts.flatMap(({ section, life }) => (life.studies?.() ?? []).map((study) => ({ section, study })));
  const affordable = BUDGET / cost / sum(studies.map(({ study }) => study.runs.length));
  const characters = Math.min(settings.characters, clamp(Math.floor(affordable / 50) * 50, 50, 2000));
  for (const { section, study } of studies) {
    const scenarios = study.runs.map((set) => ({ ...withOverrides(bare(scenario.data), set), characters }));
    const estimates = (await engine.read(scenarios, { onlyFor: study.metrics })).map(({ metrics }) => metrics);
    const curve = study.chart(estimates);
    const isExact = curve.points.every(({ exact }) => exact !== undefined);
    const method = isExact
      ? 'The values are exact.'
      : `Each figure comes from ${plural(characters, 'character')}, and has its 95% interval.`;
    yield {
      section,
      curve: { ...curve, note: `${curve.note} ${method}` },
      verdict: study.verdict?.(estimates),
    };
  }
}
