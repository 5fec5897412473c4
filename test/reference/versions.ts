export const REAGENTS = ['salt', 'sulphur', 'mercury'];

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
