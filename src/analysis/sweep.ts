import type { Engine } from '../engine/engine.ts';
import type { Overrides } from '../input/data.ts';
import { resolvePath } from '../scenario/paths.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { bestOf } from '../tally/estimate.ts';
import type { Measure } from '../tally/measure.ts';
import { LIMITS, overLimit } from '../text/limits.ts';
import { formatPath, InputError, readAt } from '../text/problems.ts';
import type { Axis } from './axis.ts';
import { compile, type Header, headerNamingAssumed } from './header.ts';
import { cellsOf, type Point, parseAxes, readPoints, setOf, sizeOf } from './points.ts';
import { findMeasure, parseTarget, type Target } from './targets.ts';

export interface SweepOptions {
  /** One or two of `PATH=VALUES`. */
  vary: readonly string[];
  /** Ranges to outline, as `METRIC=LOW..HIGH`. */
  targets?: readonly string[];
  /** The metrics to chart. By default, those of the targets, or else the headlines that move. */
  metrics?: readonly string[];
}

export interface SweepResult extends Header {
  axes: Axis[];
  targets: Target[];
  /** The metrics that are charted. Every point has all the others too. */
  measures: Measure[];
  points: (Point & { figures?: Record<string, number | null> })[];
  /** What the points' further figures are, where a section adds some. */
  figures?: { title: string; label: string };
}

const MOST_CHARTED = 4;

export async function sweep(scenario: Scenario, engine: Engine, options: SweepOptions): Promise<SweepResult> {
  const header = headerNamingAssumed(scenario);
  const { measures, parts, work } = compile(scenario);
  const axes = parseAxes(options.vary, scenario);
  if (axes.length > 2)
    throw new InputError('A sweep varies one setting or two. To search among more, use "athanor tune".');
  if (sizeOf(axes) > LIMITS.sweepPoints)
    throw new InputError(overLimit('Sweep points', sizeOf(axes), LIMITS.sweepPoints));
  const targets = (options.targets ?? []).map((text) => parseTarget(text, measures));
  const asked = [...(options.metrics ?? []), ...targets.map(({ metric }) => metric)].map((name) =>
    readAt({ source: `--metric ${name}` }, () => findMeasure(measures, name)),
  );
  const paths = axes.map(({ path }) => formatPath(resolvePath(scenario.data, path).path));
  const study = parts
    .flatMap(({ life }) => life.studies?.() ?? [])
    .find(({ forSweeps }) => paths.some((path) => forSweeps?.paths.test(path)));
  const sets = cellsOf(axes).map((cell) => setOf(axes, cell));
  const extraRuns: Overrides[] = study?.runs ?? [];
  if (study) engine.refuseIfTooMuch(header.characters * work * sets.length * (1 + extraRuns.length));

  const readings = await readPoints(scenario, sets, engine);
  const extras = await readPoints(
    scenario,
    sets.flatMap((set) => extraRuns.map((run) => ({ ...set, ...run }))),
    engine,
  );
  const points = sets.map((set, at) => ({
    set,
    metrics: readings[at].metrics,
    figures: study?.forSweeps?.figures(
      extras.slice(at * extraRuns.length, (at + 1) * extraRuns.length).map(({ metrics }) => metrics),
    ),
  }));
  const figures = study?.forSweeps && { title: study.forSweeps.title, label: study.forSweeps.label };
  return {
    ...header,
    axes,
    targets,
    measures: asked.length > 0 ? [...new Set(asked)] : worthCharting(measures, points),
    points,
    figures,
  };
}

/** The headlines that move; failing those, whatever else moves; failing that, the first headline. */
function worthCharting(measures: Measure[], points: Point[]): Measure[] {
  const course = ({ name }: Measure) => points.map(({ metrics }) => metrics[name] && bestOf(metrics[name]));
  const moving = measures.filter((measure) => !measure.isDetail && new Set(course(measure)).size > 1);
  const distinct = moving.filter(
    (measure, at) => moving.findIndex((other) => String(course(other)) === String(course(measure))) === at,
  );
  const choices = [distinct.filter(({ isHeadline }) => isHeadline), distinct, measures.slice(0, 1)];
  return (choices.find((choice) => choice.length > 0) as Measure[]).slice(0, MOST_CHARTED);
}
