import { named, ROUNDING, sum } from './basics.ts';
import { changed, holdsAll, leavingOut } from './versions.ts';

/** Every version that single steps can reach from the written one, each with the versions that are `next` from it. */
export function versionsOf(formula, { max_substitutions }) {
  const swaps = max_substitutions > 0 ? formula.substitutions : [];
  const versions = [{ ...formula.written }];
  for (const version of versions) {
    const usable = swaps.filter(({ replace }) => holdsAll(version.components, replace));
    version.next = [...usable, ...version.extras.map(leavingOut)].map((change) => {
      const next = changed(formula, version, [change]);
      if (!named(versions, next.name)) versions.push(next);
      return named(versions, next.name);
    });
  }
  return versions;
}

/** From the known versions nearest to the goal, the first next step that is at hand; or the goal, once it is known. */
export function researchStep({ versions, sources }, knownVersions, goal, atHand) {
  const known = knownVersions.flatMap(({ name }) => named(versions, name) ?? []);
  const priceOf = (component) => sources.get(component)[0].good.price;
  const scoreOf = ({ components }) => (goal === 'cheapest' ? sum(components.map(priceOf)) : components.length);
  const best = Math.min(...versions.map(scoreOf));
  const firstAtHand = (choices, fidelity) => {
    const version = choices.find(({ components }) => holdsAll(atHand, components));
    return version && { version, fidelity };
  };

  let nearer = versions.filter((version) => scoreOf(version) < best + ROUNDING);
  const isNearer = (version) => nearer.includes(version);
  if (known.some(isNearer)) return firstAtHand(known.filter(isNearer), 'exact');
  // The written version is known and leads to the goal, so going back from the goal must meet a known one.
  const steps = known.flatMap(({ next }) => next);
  while (!steps.some(isNearer)) nearer = versions.filter(({ next }) => next.some(isNearer));
  return firstAtHand(steps.filter(isNearer), 'minor');
}
