import { sizeOf, smallestDeviation } from '../../rules/potions/deviation.ts';
import type { Fidelity } from '../../rules/potions/use.ts';
import type { Version } from '../../rules/potions/version.ts';
import type { Formula } from './formula.ts';
import { otherReagentFor } from './written.ts';

/** What goes into the pot, and what the rules make of it. */
export interface Mixture {
  /** As they were named, with potash still potash. An item is listed as often as it goes in. */
  readonly items: readonly string[];
  readonly version: Version;
  readonly fidelity: Fidelity;
}

/** The name that an item and its free stand-ins go by. An item that no version could hold keeps its own. */
export const componentOf = ({ written }: Formula, item: string): string =>
  [...written.items].find(([, items]) => items.includes(item))?.[0] ?? item;

export function asWritten({ written, original }: Formula): Mixture {
  const items = written.version.components.flatMap((component) =>
    Array<string>(written.amounts.get(component) ?? 1).fill(written.items.get(component)?.[0] ?? component),
  );
  return { items, version: original, fidelity: 'exact' };
}

/** Judges by the items alone, so it makes no difference by what swaps they came together. */
export function mixtureOf(
  formula: Formula,
  items: readonly string[],
  known: readonly Version[],
  maxSubstitutions = formula.rules.max_substitutions,
): Mixture {
  const components = [...new Set(items.map((item) => componentOf(formula, item)))];
  const isIn = (component: string) => components.includes(component);
  const [nearest] = known
    .flatMap((version) => {
      const otherReagent = otherReagentFor(version, formula.written, isIn);
      return (
        smallestDeviation(version, formula.written.substitutions, otherReagent, maxSubstitutions, isIn, components) ??
        []
      );
    })
    .sort((a, b) => sizeOf(a) - sizeOf(b));
  if (nearest?.changes.length === 0) return { items, version: nearest.version, fidelity: 'exact' };
  if (nearest && !formula.isPlain) return { items, version: nearest.version, fidelity: 'minor' };
  return { items, version: { components, extras: [] }, fidelity: 'major' };
}
