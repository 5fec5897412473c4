import { singularsOf, wordsOf } from '../../text/names.ts';
import { COMPOUNDS, DOUBTFUL_WORDS, FORMS, MORE_KINDS, OTHER_NAMES, PLAIN_WORDS } from './everyday-table.ts';
import { namesIn } from './trait-table.ts';

/** What a name was taken to mean. */
export interface Reading {
  /** Empty if nothing could be made of it. */
  readonly traits: readonly string[];
  /** It took more than the traits' own names, their plurals and articles. */
  readonly isGuess: boolean;
  /** Words that were passed over, and might have mattered. */
  readonly unknown: readonly string[];
}

/** The names that mean something already, which come before any everyday sense. */
export interface Vocabulary {
  knows(name: string): boolean;
  implied(names: readonly string[]): Set<string>;
}

interface Term {
  text: string;
  trait?: string;
  isGuess?: boolean;
}

const pairsIn = (table: Record<string, string>) =>
  Object.entries(table).flatMap(([trait, names]) => namesIn(names).map((name) => [name, trait] as const));

const TRAIT_CALLED = new Map(pairsIn(OTHER_NAMES));

/** For each everyday kind, the traits that it implies. */
export const BROADER = new Map<string, string[]>();
for (const [kind, trait] of pairsIn(MORE_KINDS)) BROADER.set(kind, [...(BROADER.get(kind) ?? []), trait]);

const RECIPES = Object.entries(COMPOUNDS).map(
  ([trait, parts]) => [trait, parts.split(' + ').map((group) => group.split(' / '))] as const,
);
const [IS_FORM, IS_PLAIN, IS_DOUBTFUL] = [FORMS, PLAIN_WORDS, DOUBTFUL_WORDS].map((words) => new Set(namesIn(words)));
const JOINTS = new Set(['of', 'with', 'and', 'on', 'in', 'from', 'at', 'inside', ',']);
const LONGEST_TERM = 4;
const NOTHING: Reading = { traits: [], isGuess: false, unknown: [] };

/** The one trait or kind that a phrase names, if there is one. */
export function termFor(text: string, vocabulary: Vocabulary): Term {
  const forms = [text, text.replace(/'s\b/, ''), ...singularsOf(text)];
  const own = [...forms, ...forms.map((form) => `@${form}`)].find((form) => vocabulary.knows(form));
  if (own !== undefined) return { text, trait: own };
  const [trait] = forms.flatMap((form) => (BROADER.has(form) ? form : (TRAIT_CALLED.get(form) ?? [])));
  return { text, trait, isGuess: true };
}

/**
 * Reads a name such as "an old silver ring set with jade". The noun that it turns on must be known:
 * an iron ring is iron, and iron rations are not.
 */
export function readName(name: string, vocabulary: Vocabulary): Reading {
  if (vocabulary.knows(name)) return { ...NOTHING, traits: [name] };
  const terms = termsIn(wordsOf(name), vocabulary);
  const spare = terms.filter(({ trait, text }) => trait === undefined && !JOINTS.has(text)).map(({ text }) => text);
  const isForm = (word: string) => [word, ...singularsOf(word)].some((form) => IS_FORM.has(form));
  const joint = terms.findIndex(({ text }, at) => at > 0 && JOINTS.has(text));
  const noun = terms.slice(0, joint < 0 ? undefined : joint).findLast(({ text }) => text !== 'made');
  if (noun === undefined || (noun.trait === undefined && !isForm(noun.text))) return NOTHING;
  if (spare.some((word) => IS_DOUBTFUL.has(word))) return NOTHING;

  // Only the noun can be a condition: a camp fire is a flame, and a fire opal is not.
  const counts = (term: Term) => term.trait !== undefined && (term === noun || !term.trait.startsWith('@'));
  const named = terms.filter(counts).map(({ trait }) => trait as string);
  const has = vocabulary.implied([...named, ...spare]);
  const made = RECIPES.filter(
    ([trait, groups]) => !has.has(trait) && groups.every((any) => any.some((one) => has.has(one))),
  );
  const parts = made.flatMap(([, groups]) => groups.flat());
  return {
    traits: [...new Set([...named, ...made.map(([trait]) => trait)])],
    isGuess: made.length > 0 || terms.some((term) => !JOINTS.has(term.text) && (term.isGuess || !counts(term))),
    unknown: spare.filter((word) => !isForm(word) && !IS_PLAIN.has(word) && !parts.includes(word)),
  };
}

/** From the left, the longest phrase that means something; or else one word that does not. */
function termsIn(words: readonly string[], vocabulary: Vocabulary): Term[] {
  const terms: Term[] = [];
  for (let at = 0; at < words.length; ) {
    let length = Math.min(LONGEST_TERM, words.length - at);
    const next = () => termFor(words.slice(at, at + length).join(' '), vocabulary);
    while (length > 1 && next().trait === undefined) length--;
    terms.push(next());
    at += length;
  }
  return terms;
}
