import { distinct, listed } from './basics.ts';
import { goodOf } from './market.ts';
import { versionsOf } from './research.ts';
import { versionOf } from './versions.ts';

const BASES = {
  white: ['white wine', 'distilled alcohol', 'fermented milk'],
  yellow: ['ale', 'mead'],
  red: ['red wine'],
  black: ['ichor'],
};

/**
 * Each formula gains its `written` version, its `substitutions`, the `versions` that research can reach, and `sources`:
 * for every component that a version could hold, the goods that serve for it, first choice first.
 */
export function readFormulas(scenario) {
  const { brewing } = scenario.settings;
  return listed(brewing.formulas).map((formula) => {
    const isPlain = formula.components !== undefined;
    const { written, substitutions, itemsFor, rare, shares } = isPlain
      ? readPlain(formula)
      : readPotion(formula, brewing);
    const sourceOf = (item) => ({
      good: goodOf(scenario, scenario.traits.thing(item), { byTheOunce: true }),
      commonness: rare.includes(item) ? ((11 - formula.rarity) / 10) ** (1 / shares) : 1,
    });
    const reagents = isPlain ? [] : distinct(['salt', 'sulphur', 'mercury', ...Object.keys(brewing.rules.reagents)]);
    const components = reachable([...written.components, ...reagents], substitutions);
    const sources = new Map(components.map((component) => [component, itemsFor(component).map(sourceOf)]));
    const read = { ...formula, isPlain, written, substitutions, sources, reagents };
    return { ...read, versions: versionsOf(read, brewing.rules) };
  });
}

function readPlain(formula) {
  const components = distinct(formula.components);
  return {
    written: versionOf(components, []),
    substitutions: [],
    itemsFor: (component) => [component],
    rare: components,
    shares: components.length,
  };
}

/** Free stand-ins are one component, which goes by the first of its group. The one mentioned first is tried first. */
function readPotion(formula, brewing) {
  const bases = [formula.principle, ...Object.keys(brewing.bases)].map((principle) => [
    ...(BASES[principle] ?? []),
    ...brewing.bases[principle],
  ]);
  const groupOf = (item) => [['salt', 'potash'], ...bases].find((group) => group.includes(item)) ?? [item];
  const componentsOf = (items) => distinct(items.map((item) => groupOf(item)[0]));

  const ingredients = [formula.natural, formula.unnatural, formula.preternatural];
  const core = [formula.base, ...ingredients, formula.reagent];
  const extras = formula.extras.map(({ item }) => item);
  const mentioned = [...core, ...extras, ...brewing.substitutions.flatMap((swap) => [...swap.replace, ...swap.with])];
  return {
    written: versionOf(
      componentsOf([...core, ...extras]),
      componentsOf(extras).filter((extra) => !componentsOf(core).includes(extra)),
    ),
    substitutions: brewing.substitutions.map((swap) => ({
      replace: componentsOf(swap.replace),
      with: componentsOf(swap.with),
    })),
    itemsFor(component) {
      const group = groupOf(component);
      return distinct([mentioned.find((item) => group.includes(item)) ?? component, ...group]);
    },
    rare: [...ingredients, ...extras],
    shares: 3,
  };
}

function reachable(components, substitutions) {
  const usable = substitutions.filter(({ replace }) => replace.every((component) => components.includes(component)));
  const more = distinct([...components, ...usable.flatMap((swap) => swap.with)]);
  return more.length === distinct(components).length ? more : reachable(more, substitutions);
}
