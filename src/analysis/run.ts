import { differencesOf, measuresOf } from '../engine/differences.ts';
import { type Engine, metricsOf } from '../engine/engine.ts';
import { simulationsFor, type Totals } from '../engine/job.ts';
import { type Distribution, outcomeOf, type SectionOutcome } from '../engine/outcome.ts';
import type { Overrides } from '../input/data.ts';
import { type Scenario, variantsOf } from '../scenario/scenario.ts';
import type { Curve } from '../tally/curve.ts';
import type { Estimates } from '../tally/estimate.ts';
import type { Measure } from '../tally/measure.ts';
import { LIMITS } from '../text/limits.ts';
import { sum, tidy } from '../text/numbers.ts';
import { bare, compile, type Header, headerOf } from './header.ts';
import { type Precision, widestInterval } from './precision.ts';
import { verdictOn } from './verdict.ts';

export interface VariantResult {
  set: Overrides;
  verdict: string;
  metrics: Estimates;
  /** Variant minus base, with paired intervals. */
  differences: Estimates;
  curves: Curve[];
}

export interface RunResult extends Header {
  metrics: Estimates;
  /** The label and unit of each metric. */
  measures: Measure[];
  /** The answer in plain words. Each section names its curves by `id`. */
  sections: (Omit<SectionOutcome, 'curves'> & { curves: string[] })[];
  curves: Curve[];
  distributions: Record<string, Distribution>;
  variants?: Record<string, VariantResult>;
  precision?: Precision;
}

export interface RunOptions {
  /** Stop once the intervals are this narrow, or else at the scenario's characters. */
  precision?: number;
  /** A run for precision goes at least this far: a few characters who all agree prove little. */
  fewest?: number;
  /** Called after each chunk, with a way to get the result so far. Return false to stop there. */
  onChunk?: (characters: number, resultSoFar: () => RunResult) => boolean;
}

export async function run(
  scenario: Scenario,
  engine: Engine,
  { precision, fewest = 0, onChunk }: RunOptions = {},
): Promise<RunResult> {
  const header = headerOf(scenario);
  const variants = variantsOf(scenario);
  const work = sum([scenario, ...variants.map((variant) => variant.scenario)].map((one) => compile(one).work));
  const scenarios = [scenario.data, ...variants.map((variant) => bare(variant.scenario.data))];
  const simulations = simulationsFor(scenarios.map((data) => JSON.stringify(data)));

  function resultOf(totals: Totals): RunResult {
    const [base, ...others] = simulations.map((simulation, at) => ({
      ...outcomeOf(simulation, totals.tallies[at]),
      metrics: metricsOf(simulation, totals, at),
    }));
    const variantResults = variants.map(({ name, set }, at): [string, VariantResult] => {
      const { metrics, sections } = others[at];
      const differences = differencesOf(simulations, totals, at + 1);
      const verdict = verdictOn(measuresOf([simulations[at + 1], simulations[0]]), base.metrics, metrics, differences);
      return [name, { set, verdict, metrics, differences, curves: sections.flatMap(({ curves }) => curves) }];
    });
    const reached = precision === undefined ? 0 : tidy(widestInterval(simulations, totals));
    return {
      ...header,
      characters: totals.tallies[0].characters,
      caveats: [...header.caveats, ...base.caveats],
      metrics: base.metrics,
      measures: measuresOf(simulations),
      sections: base.sections.map((section) => ({ ...section, curves: section.curves.map(({ id }) => id) })),
      curves: base.sections.flatMap(({ curves }) => curves),
      distributions: base.distributions,
      variants: variants.length > 0 ? Object.fromEntries(variantResults) : undefined,
      precision:
        precision === undefined
          ? undefined
          : { wanted: precision, reached, stopped_by: reached <= precision ? 'precision' : 'characters' },
    };
  }

  // A run for precision has no size of its own to refuse, so it stops at the limit instead.
  const characters =
    precision === undefined ? header.characters : Math.min(header.characters, Math.floor(LIMITS.work / work));
  const goesOn = (totals: Totals) =>
    (onChunk?.(totals.tallies[0].characters, () => resultOf(totals)) ?? true) &&
    (precision === undefined ||
      totals.tallies[0].characters < fewest ||
      widestInterval(simulations, totals) > precision);
  return resultOf(await engine.run(scenarios, characters, goesOn));
}
