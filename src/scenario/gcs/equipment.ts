import { Colleges } from '../../rules/magic/colleges.ts';
import { Traits } from '../../rules/magic/traits.ts';
import { fold } from '../../text/names.ts';
import type { GcsRow } from './file.ts';

/** Words on character sheets for things that the lists name otherwise. */
const SYNONYMS: [RegExp, string][] = [
  [/\bquarterstaff\b/g, 'wood staff'],
  [/\b\w*sword\b|\b(rapier|saber|sabre|katana)\b/g, 'blade'],
  [/\bdagger\b/g, 'knife'],
  [/\b(wooden|oak|oaken|elm|yew|holly|hazel|rowan)\b/g, 'wood'],
  [/\bgolden\b/g, 'gold'],
  [/\bcrystal ball\b/g, 'crystal sphere'],
];

/** The carried equipment that some list accepts, as a kit. */
export function kitFrom(equipment: GcsRow[]): { item: string; is: string[]; count: number }[] {
  const traits = new Traits();
  const colleges = new Colleges(traits);
  const kit = new Map<string, { item: string; is: string[]; count: number }>();
  for (const { description = '', quantity = 1 } of equipment) {
    const is = traitsIn(description, traits);
    const material = traits.material(fold(description), is);
    if (is.length === 0 || quantity < 1 || !colleges.names.some((college) => colleges.includes(college, material)))
      continue;
    const count = Math.floor(quantity) + (kit.get(material.name)?.count ?? 0);
    kit.set(material.name, { item: description.trim(), is, count });
  }
  return [...kit.values()];
}

/** The last word must itself be a trait: an iron ring is iron, and iron rations are not. */
function traitsIn(description: string, traits: Traits): string[] {
  const phrase = SYNONYMS.reduce(
    (text, [pattern, word]) => text.replace(pattern, word),
    fold(description.split(/[,(]/)[0]),
  );
  const words = phrase.split(' ');
  const found: string[] = [];
  for (let end = words.length; end > 0; ) {
    const endings = [3, 2, 1]
      .filter((length) => length <= end)
      .map((length) => words.slice(end - length, end).join(' '));
    const trait = endings
      .flatMap((ending) => [ending, ending.replace(/s$/, ''), ending.replace(/ies$/, 'y')])
      .find((name) => traits.knows(name));
    if (trait === undefined && found.length === 0) return [];
    if (trait !== undefined) found.unshift(trait);
    end -= trait?.split(' ').length ?? 1;
  }
  return found;
}
