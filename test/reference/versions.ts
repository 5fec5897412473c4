import { rankedBy } from './basics.ts';

/** Its reagent as written; or else one that was put in since; or else one that is written as an ingredient. */
export function reagentOf(formula, { components }) {
  const written = formula.reagent === 'potash' ? 'salt' : formula.reagent;
  const rank = (one) => [one === written ? 0 : formula.written.components.includes(one) ? 2 : 1];
  return rankedBy(components, rank).find((component) => formula.reagents.includes(component));
}

/** One way to make a formula. `extras` are among the `components`, and both keep the order of the formula's sources. */
export const versionOf = (components, extras) => ({ components, extras, name: `${components}; extras: ${extras}` });

export const holdsAll = (components, wanted) => wanted.every((component) => components.includes(component));
export const leavingOut = (extra) => ({ replace: [extra], with: [] });

/** All the changes at once. What stands in for nothing but extras is an extra itself. */
export function changed(formula, version, changes) {
  const kept = version.components.filter((component) => !changes.some(({ replace }) => replace.includes(component)));
  const isOfExtras = ({ replace }) => holdsAll(version.extras, replace);
  const present = [...kept, ...changes.flatMap((change) => change.with)];
  const essential = [
    ...kept.filter((component) => !version.extras.includes(component)),
    ...changes.filter((change) => !isOfExtras(change)).flatMap((change) => change.with),
  ];
  const components = [...formula.sources.keys()].filter((component) => present.includes(component));
  const extras = components.filter((component) => !essential.includes(component));
  return versionOf(components, extras);
}
