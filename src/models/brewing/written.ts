import { BASES, chanceToFind, type Principle, REAGENTS, SALTS } from '../../rules/potions/rules.ts';
import { appliesTo, type Substitution, type Version } from '../../rules/potions/version.ts';
import { LIMITS, overLimit } from '../../text/limits.ts';
import type { Path } from '../../text/problems.ts';
import { list } from '../../text/wording.ts';
import type { Diagnostics } from '../../world/diagnostics.ts';
import type { BrewingSettings, FormulaSettings } from './schema.ts';

const POTION_KEYS = ['principle', 'base', 'natural', 'unnatural', 'preternatural', 'reagent'] as const;

/** A formula as the scenario writes it, in the terms of the rules. */
export interface Written {
  readonly version: Version;
  /** Those that could ever apply to it. */
  readonly substitutions: readonly Substitution[];
  /** Every component that a version could hold, with the items that serve for it, first choice first. */
  readonly items: ReadonlyMap<string, readonly string[]>;
  /** The chance of finding an item, where it is not common. */
  readonly chances: ReadonlyMap<string, number>;
  /** How many of a component one set takes: as many as it is listed. */
  readonly amounts: ReadonlyMap<string, number>;
}

const countsOf = (names: readonly string[]) =>
  names.map((name): [string, number] => [name, names.filter((other) => other === name).length]);

const basesOf = (principle: Principle, brewing: BrewingSettings): string[] => [
  ...BASES[principle],
  ...brewing.bases[principle],
];

export function checkFormula(
  formula: FormulaSettings,
  brewing: BrewingSettings,
  path: Path,
  diagnostics: Diagnostics,
): void {
  const { principle, base, components, extras } = formula;
  const given = POTION_KEYS.filter((key) => formula[key] !== undefined);
  const size = components?.length ?? 5 + extras.length;
  if (size > LIMITS.components) diagnostics.error(path, overLimit('Components', size, LIMITS.components));
  if (components) {
    const clash = given[0] ?? (extras.length > 0 ? 'extras' : undefined);
    if (clash) diagnostics.error([...path, clash], `A plain formula, with "components", cannot also have "${clash}".`);
    return;
  }
  const missing = POTION_KEYS.filter((key) => !given.includes(key));
  if (missing.length > 0)
    diagnostics.error(path, `A potion needs ${list(missing)}. A plain formula needs only "components".`);
  if (principle && base && !basesOf(principle, brewing).includes(base)) {
    const choices = list(basesOf(principle, brewing), 'or');
    diagnostics.error(
      [...path, 'base'],
      `"${base}" is not a ${principle} base. Use ${choices}, or add it to brewing.bases.${principle}.`,
    );
  }
}

export function readFormula(formula: FormulaSettings, brewing: BrewingSettings): Written {
  if (!formula.components) return readPotion(formula, brewing);
  const components = [...new Set(formula.components)];
  return {
    version: { components, extras: [] },
    substitutions: [],
    items: new Map(components.map((item) => [item, [item]])),
    chances: new Map(components.map((item) => [item, chanceToFind(formula.rarity, components.length)])),
    amounts: new Map(countsOf(formula.components)),
  };
}

function readPotion(formula: FormulaSettings, brewing: BrewingSettings): Written {
  const principles = Object.keys(BASES) as Principle[];
  const standIns: (readonly string[])[] = [SALTS, ...principles.map((principle) => basesOf(principle, brewing))];
  const groups = new Map<string, readonly string[]>();
  const names = new Map<unknown, string>([[SALTS, 'salt']]);

  /** Stand-ins go by the first name met among them, and that item is tried first. */
  function componentFor(item: string): string {
    const group = standIns.find((members) => members.includes(item));
    if (!names.has(group ?? item)) names.set(group ?? item, item);
    const component = names.get(group ?? item) as string;
    if (!groups.has(component)) groups.set(component, [...new Set([item, ...(group ?? [])])]);
    return component;
  }

  const ingredients = [formula.natural, formula.unnatural, formula.preternatural].filter((item) => item !== undefined);
  const core = [formula.base, ...ingredients, formula.reagent].filter((item) => item !== undefined).map(componentFor);
  const extraItems = formula.extras.map(({ item }) => item);
  const extras = [...new Set(extraItems.map(componentFor))].filter((extra) => !core.includes(extra));
  const components = [...new Set([...core, ...extras])];
  const listed = brewing.substitutions.map((swap) => ({
    replace: swap.replace.map(componentFor),
    with: swap.with.map(componentFor),
  }));

  const reachable = new Set([...components, ...REAGENTS.map(componentFor)]);
  const usable = () => listed.filter((swap) => appliesTo(swap, [...reachable]));
  for (let size = 0; size < reachable.size; ) {
    size = reachable.size;
    for (const component of usable().flatMap((swap) => swap.with)) reachable.add(component);
  }
  return {
    version: { components, extras },
    substitutions: usable(),
    items: new Map([...reachable].map((component) => [component, groups.get(component) ?? [component]])),
    chances: new Map([...ingredients, ...extraItems].map((item) => [item, chanceToFind(formula.rarity, 3)])),
    amounts: new Map([
      ...usable()
        .flatMap((swap) => countsOf(swap.with))
        .sort(([, a], [, b]) => a - b),
      ...countsOf([...core, ...extraItems.map(componentFor)]),
    ]),
  };
}
