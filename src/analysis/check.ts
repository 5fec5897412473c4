import type { Engine } from '../engine/engine.ts';
import { type Scenario, variantsOf, within } from '../scenario/scenario.ts';
import type { Estimate } from '../tally/estimate.ts';
import type { Unit } from '../tally/measure.ts';
import { didYouMean, fold } from '../text/names.ts';
import { InputError } from '../text/problems.ts';
import type { Range } from '../text/ranges.ts';
import { RELEASE } from '../text/release.ts';
import { compile } from './header.ts';
import { findMeasure, meets, straddles, type Target, targetFor } from './targets.ts';

export interface Check extends Target {
  file: string;
  /** The variant that the expectation is about, if not the base. */
  variant?: string;
  unit: Unit;
  found: Estimate;
  passed: boolean;
  /** The interval lies across an edge of the range, so other dice might give the other verdict. */
  straddles: boolean;
}

export interface CheckResult {
  format: 1;
  athanor: string;
  passed: boolean;
  checks: Check[];
  /** The files that expect nothing. */
  skipped: string[];
}

/** Every file is read and its expectations resolved before any is run. */
export async function check(scenarios: Scenario[], engine: Engine): Promise<CheckResult> {
  const fileOf = ({ places }: Scenario) => places.value.source;
  const expected = scenarios.map((scenario) =>
    expectationsOf(scenario).map((one) => ({ ...one, file: fileOf(scenario) })),
  );
  if (expected.flat().length === 0)
    throw new InputError('There is nothing to check. Add ranges under "expect", such as dosing.addicted: 30%..40%.');
  const subjects = [...new Set(expected.flat().map(({ subject }) => subject))];
  const readings = await engine.read(subjects.map(({ data }) => data));
  const checks = expected.flat().map(({ file, variant, subject, target, unit }): Check => {
    const found = readings[subjects.indexOf(subject)].metrics[target.metric];
    return { file, variant, ...target, unit, found, passed: meets(found, target), straddles: straddles(found, target) };
  });
  const skipped = scenarios.filter((_, at) => expected[at].length === 0).map(fileOf);
  return { format: 1, athanor: RELEASE, passed: checks.every(({ passed }) => passed), checks, skipped };
}

/** A key is a metric, or `variants.NAME.` and a metric. */
export function expectationsOf(scenario: Scenario) {
  const variants = variantsOf(scenario);
  const prefixOf = (name: string) => `variants.${fold(name)}.`;
  const resolve = (key: string, range: Range) => {
    const plain = fold(key).replaceAll('"', '');
    const variant = variants.findLast(({ name }) => plain.startsWith(prefixOf(name)));
    if (!variant && plain.startsWith('variants.')) {
      const name = plain.split('.')[1];
      throw new InputError(
        `There is no variant "${name}".${didYouMean(
          name,
          variants.map((one) => one.name),
        )}`,
      );
    }
    const subject = variant?.scenario ?? scenario;
    const measure = findMeasure(compile(subject).measures, variant ? plain.slice(prefixOf(variant.name).length) : key);
    return { variant: variant?.name, subject, unit: measure.unit, target: targetFor(measure, range) };
  };
  return Object.entries(compile(scenario).settings.expect).map(([key, range]) =>
    within(scenario, () => {
      try {
        return resolve(key, range);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        throw new InputError(error.problems.map((problem) => ({ path: ['expect', key], inKey: true, ...problem })));
      }
    }),
  );
}
