import { InputError, type Problem } from '../text/problems.ts';
import { readSettings } from './read-settings.ts';
import { type Scenario, variantsOf, within } from './scenario.ts';

function problemsIn(work: () => unknown): readonly Problem[] {
  try {
    work();
    return [];
  } catch (error) {
    if (error instanceof InputError) return error.problems;
    throw error;
  }
}

/**
 * Throws every fault in a scenario's values and its variants', with any that are `known` already, file by file.
 * `typed` is its data before normalising, which drops what has the wrong shape.
 */
export function refuseFaults(scenario: Scenario, known: readonly Problem[] = [], typed = scenario.data): void {
  const check = (one: Scenario) => problemsIn(() => within(one, () => readSettings(one.data)));
  const own = check({ ...scenario, data: typed });
  let variants: Scenario[] = [];
  const unmade = problemsIn(() => {
    variants = variantsOf(scenario).map((variant) => variant.scenario);
  });
  // Over a faulty base, a variant's other problems may only follow from the base's.
  const ofVariants = [...unmade, ...variants.flatMap(check)];
  const all = [...known, ...own, ...ofVariants.filter(({ place }) => place?.isCell || own.length === 0)];
  if (all.length > 0) throw new InputError(inOrder(all));
}

/** Each problem once, by file and then by line. */
export function inOrder(problems: readonly Problem[]): Problem[] {
  const keyOf = ({ place, path, message }: Problem) =>
    JSON.stringify([place?.source, place?.line, place?.column, place?.isCell || path, message]);
  const sources = [...new Set(problems.map(({ place }) => place?.source))];
  const fileOf = ({ place }: Problem) => sources.indexOf(place?.source);
  return [...new Map(problems.map((problem) => [keyOf(problem), problem])).values()].sort(
    (a, b) => fileOf(a) - fileOf(b) || (a.place?.line ?? 0) - (b.place?.line ?? 0),
  );
}
