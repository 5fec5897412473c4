import {
  type Document,
  isMap as isMapNode,
  isNode,
  isScalar,
  isSeq,
  type Node,
  Pair,
  parseDocument,
  Scalar,
  visit,
  YAMLMap,
  YAMLSeq,
} from 'yaml';
import { type Data, isMap, valueAt } from '../input/data.ts';
import { InputError } from '../text/problems.ts';
import { changedLeaves } from './in-place.ts';
import { withFilesRenamed } from './moved.ts';
import { normalise } from './normalise.ts';
import { replaceAt } from './overrides.ts';
import { keyForm } from './places.ts';
import type { Scenario } from './scenario.ts';
import { scenarioSchema } from './schema.ts';
import { readYaml } from './yaml.ts';

/** A new map or list goes on one line if its JSON is no longer than this. */
const ONE_LINE = 76;
const OPENING_COMMENTS = /^(?:[ \t]*(?:#.*)?\n)*/;

export const commentOf = (note: string): string => `# ${note.replace(/[\p{Cc}\u2028\u2029]/gu, ' ')}\n`;

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
const parse = (text: string) => parseDocument(text, { schema: 'failsafe', customTags: ['null'], logLevel: 'error' });
const dataOf = (text: string) => normalise(scenarioSchema, readYaml(text, '').data).data;

/**
 * A scenario as YAML that needs no other file. `typed` is the text that it came from, before any changes and imports.
 * Its comments and layout are kept, provided that the result reads back as the same scenario.
 */
export function writeScenario({ data, notes }: Pick<Scenario, 'data' | 'notes'>, typed = ''): string {
  const text = typed.replace(/\r\n?/g, '\n');
  const [opening] = text.match(OPENING_COMMENTS) as string[];
  const comments = notes.map(commentOf).filter((comment) => !text.includes(comment));
  const body = text.slice(opening.length);
  return opening + comments.join('') + (amended(body, data) ?? textOf(parse(''), undefined, data));
}

/**
 * A file's text with the changes from `had` to `wanted` written into it, over whatever it extends or imports.
 * `rename` gives each of those files its name from the new place. Read the result back before trusting it.
 */
export function writeChanges(typed: string, had: Data, wanted: Data, rename: (file: string) => string) {
  const text = typed.replace(/\r\n?/g, '\n');
  const own = withFilesRenamed(dataOf(text), rename);
  // A list replaces the one beneath it, so one that this file lacks is written whole.
  const paths = changedLeaves(had, wanted, []).map((path) => {
    const list = path.findIndex((key) => typeof key === 'number');
    return list >= 0 && valueAt(own, path.slice(0, list)) === undefined ? path.slice(0, list) : path;
  });
  const changed = paths.reduce((data, path) => replaceAt(data, path, valueAt(wanted, path)) as Data, own);
  const [opening] = text.match(OPENING_COMMENTS) as string[];
  const body = amended(text.slice(opening.length), changed);
  return body && opening + body;
}

function amended(text: string, wanted: Data): string | undefined {
  if (text === '') return undefined;
  const had = dataOf(text);
  if (isSame(had, wanted)) return text;
  const document = parse(text);
  if (document.errors.length > 0) return undefined;
  const result = textOf(document, had, wanted);
  try {
    return isSame(dataOf(result), wanted) ? result : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function textOf(document: Document, had: Data | undefined, wanted: Data): string {
  // An alias is written out, so that a change to one use leaves the others alone.
  visit(document, { Alias: (_, alias) => alias.resolve(document)?.clone() as Node });
  visit(document, { Value: (_, node) => void delete node.anchor });
  document.contents = patched(document.contents, had, wanted, false);
  return document.toString({ lineWidth: 0 });
}

/** The node for `wanted`, with all that it can keep of `node`, which stood for `had`. */
function patched(node: unknown, had: unknown, wanted: unknown, canBeOneLine = true): Node {
  if (node && isSame(had, wanted)) return node as Node;
  const [before, after] = [had, wanted].map((value) =>
    isMap(value) || Array.isArray(value) ? Object.entries(value) : [],
  );
  // A lone value that stands for a list of one, or for a map's main key, stays as short as it was typed.
  if (
    isScalar(node) &&
    before.length === 1 &&
    after.length === 1 &&
    before[0][0] === after[0][0] &&
    typeof after[0][1] !== 'object'
  )
    return patched(node, before[0][1], after[0][1]);
  const comment = isNode(node) ? node.comment : undefined;
  const flow = canBeOneLine && JSON.stringify(wanted).length <= ONE_LINE && !JSON.stringify(wanted).includes('\\n');
  if (Array.isArray(wanted)) {
    const list = isSeq(node) ? node : Object.assign(new YAMLSeq(), { flow, comment });
    list.items = wanted.map((item, at) => patched(list.items[at], (had as unknown[] | undefined)?.[at], item));
    return list;
  }
  if (isMap(wanted)) {
    const map = isMapNode(node) ? node : Object.assign(new YAMLMap(), { flow, comment });
    const pairs = new Map(map.items.map((pair) => [keyForm(String(pair.key)), pair]));
    map.items = Object.entries(wanted)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => {
        const old = pairs.get(keyForm(key));
        return new Pair(old?.key ?? new Scalar(key), patched(old?.value, isMap(had) ? had[key] : undefined, value));
      });
    return map;
  }
  const scalar = new Scalar(wanted === null ? null : String(wanted));
  return Object.assign(scalar, { comment });
}
