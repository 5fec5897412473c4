import { simulationsFor } from '../engine/job.ts';
import type { Simulation } from '../engine/simulation.ts';
import type { Data } from '../input/data.ts';
import { locate } from '../scenario/places.ts';
import { type Scenario, variantsOf, within } from '../scenario/scenario.ts';
import { type Setting, settingsInForce } from '../scenario/settings.ts';
import { describeProblem, type Problem } from '../text/problems.ts';
import { RELEASE } from '../text/release.ts';
import { list } from '../text/wording.ts';
import { unusedIn } from './unused.ts';

/** What every result begins with. */
export interface Header {
  format: 1;
  /** The release that made it. */
  athanor: string;
  title?: string;
  characters: number;
  seed: string;
  settings: Record<string, Pick<Setting, 'value' | 'origin'>>;
  /** What was assumed or cut short. */
  caveats: string[];
  /** What is probably a mistake in the scenario. */
  warnings: string[];
}

/** The scenario as the engine wants it: without the parts that are about it and not in it. */
export function bare({ variants: _variants, expect: _expect, observed: _observed, ...data }: Data): Data {
  return data;
}

/** Compiles a scenario, with any error located. */
export function compile(scenario: Scenario): Simulation {
  return within(scenario, () => simulationsFor([JSON.stringify(scenario.data)])[0]);
}

const withVariants = (scenario: Scenario) => [scenario, ...variantsOf(scenario).map((variant) => variant.scenario)];

/** A doubt about the base is dropped if a variant settles it, as by taking a substance that the base never does. */
export function warningsOf(scenario: Scenario): Problem[] {
  const [base, ...variants] = withVariants(scenario).map((one) => {
    const simulation = compile(one);
    const doubts = simulation.world.diagnostics.warnings.map((problem) => locate(problem, one.places));
    return [...doubts, ...unusedIn(one, simulation)];
  });
  const isIn = (problems: Problem[], { message }: Problem) => problems.some((other) => other.message === message);
  const own = variants.flat().filter((problem) => !isIn(base, problem) && isTypedInVariant(problem));
  return [...scenario.warnings, ...base.filter((problem) => variants.every((others) => isIn(others, problem))), ...own];

  function isTypedInVariant(problem: Problem): boolean {
    return problem.place !== locate({ ...problem, place: undefined }, scenario.places).place;
  }
}

function guessesIn(scenario: Scenario): string[] {
  const guesses = new Set(withVariants(scenario).flatMap((one) => [...compile(one).world.diagnostics.guesses]));
  return guesses.size > 0 ? [`From the names alone, it is assumed that ${[...guesses].join('; ')}.`] : [];
}

export function headerOf(scenario: Scenario): Header {
  const { title, characters, seed } = compile(scenario).settings;
  const settings = settingsInForce(scenario.data, { assumed: scenario.assumed });
  return {
    format: 1,
    athanor: RELEASE,
    title,
    characters,
    seed,
    settings: Object.fromEntries(settings.map(({ path, value, origin }) => [path, { value, origin }])),
    caveats: [...scenario.notes, ...guessesIn(scenario)],
    warnings: warningsOf(scenario).map(({ path, message }) => describeProblem({ path, message })),
  };
}

/** For a result that has no section's own word on what is assumed. */
export function headerNamingAssumed(scenario: Scenario): Header {
  const header = headerOf(scenario);
  const assumed = settingsInForce(scenario.data)
    .filter(({ origin }) => origin === 'assumed')
    .map(({ label, value }) => `${label} ${value}`);
  const hasPrices = compile(scenario).world.market.goods.some(({ listing }) => listing.isPriceAssumed);
  const all = [...assumed, ...(hasPrices ? ['bundled prices and weights'] : [])];
  return all.length === 0
    ? header
    : {
        ...header,
        caveats: [
          ...header.caveats,
          `The sources give no figure for these, so they are assumed unless varied: ${list(all, 'and', all.length)}.`,
        ],
      };
}
