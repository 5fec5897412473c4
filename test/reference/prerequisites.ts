import { distinct, rankedBy, subsetsOf, sum } from './basics.ts';

export const sizeOfChain = (spell, chain) =>
  spell.prerequisites + sum(chain.map(({ prerequisites }) => 1 + prerequisites));

/** The smallest set of other spells that lets this caster learn one. It tries every set, so it suits a dozen spells. */
export function chainOf(spell, spells, advantages) {
  if (spell.requires.length === 0) return [];
  const isMetStrictly = (requirement, learnt) => isMet(requirement, learnt, advantages);
  const open = learnInTurn(spells, isMetStrictly);

  /** An advantage that is lacking is overlooked, but only where there is no way round it. */
  function isMetSomehow(requirement, learnt) {
    const isOpen = (part) => isMetStrictly(part, open);
    const { any, all, advantage } = requirement;
    if (advantage !== undefined) return true;
    if (all) return all.every((part) => isMetSomehow(part, learnt));
    if (any) return (any.some(isOpen) ? any.filter(isOpen) : any).some((part) => isMetSomehow(part, learnt));
    return isMetStrictly(requirement, isOpen(requirement) ? learnt.filter((one) => open.includes(one)) : learnt);
  }

  const sets = subsetsOf(spells.filter((other) => other !== spell));
  return rankedBy(sets, (set) => [sizeOfChain(spell, set)]).find(
    (set) => learnInTurn(set, isMetSomehow).length === set.length && isMetSomehow({ all: spell.requires }, set),
  );
}

/** As many of the spells as can be learnt, one after another. */
function learnInTurn(spells, isMetBy, learnt = []) {
  const next = spells.find((spell) => !learnt.includes(spell) && isMetBy({ all: spell.requires }, learnt));
  return next ? learnInTurn(spells, isMetBy, [...learnt, next]) : learnt;
}

function isMet({ spell, any, all, advantage, college, of, colleges, count = 1 }, learnt, advantages) {
  if (spell !== undefined) return learnt.some(({ name }) => name === spell);
  if (any) return any.some((part) => isMet(part, learnt, advantages));
  if (all) return all.every((part) => isMet(part, learnt, advantages));
  if (advantage !== undefined) return advantages.includes(advantage);
  if (colleges !== undefined) return distinct(learnt.flatMap((one) => one.college)).length >= colleges;
  const counts = (one) => (of ? of.includes(one.name) : college === undefined || one.college.includes(college));
  return learnt.filter(counts).length >= count;
}
