import { isAlias, isScalar, isSeq, LineCounter, type Pair, type ParsedNode, parseDocument } from 'yaml';
import { isMap, plainValue } from '../input/data.ts';
import { LIMITS, overLimit } from '../text/limits.ts';
import { InputError, type Place, type Problem } from '../text/problems.ts';
import { keyForm, type Layer, type Places } from './places.ts';

/** An alias shares what it refers to, so size and depth are added up here to catch a bomb before it is unpacked. */
interface Read extends Layer {
  size: number;
  depth: number;
}

type Entry = Pair<ParsedNode, ParsedNode | null>;

/** Reads YAML with no guessing of types, so that `no` and `007` stay names. Our own parsers read the values. */
export function readYaml(text: string, source: string): Layer {
  // The parser knows neither a lone carriage return nor the unbreakable spaces that come with text pasted from a page.
  return new YamlReader(text.replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' '), source).readAll();
}

class YamlReader {
  private readonly lines = new LineCounter();
  private readonly anchors = new Map<string, Read | 'open'>();
  private readonly problems: Problem[] = [];

  constructor(
    private readonly text: string,
    private readonly source: string,
  ) {}

  readAll(): Layer {
    const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, lineCounter: this.lines } as const;
    const { contents, errors } = parseDocument(this.text, options);
    // After one slip of syntax, the parser's further complaints are mostly about the same slip.
    for (const { code, message, pos } of errors.slice(0, 1)) {
      const isTooDeep = code === 'RESOURCE_EXHAUSTION';
      this.fail(
        pos,
        isTooDeep ? `Nesting is over the limit of ${LIMITS.nesting}.` : `This is not valid YAML. ${message}.`,
      );
    }
    const { data, places } = this.read(contents, [0, 0]);
    if (this.problems.length > 0) throw new InputError(this.problems);
    return { data, places };
  }

  private read(node: ParsedNode | null, near: readonly number[]): Read {
    if (node === null) return { data: null, places: { value: this.placeOf(near) }, size: 1, depth: 0 };
    if (isAlias(node)) {
      const anchored = this.anchors.get(node.source);
      if (anchored === undefined) this.fail(node.range, `No anchor "&${node.source}" comes before this alias.`);
      if (anchored === 'open') this.fail(node.range, `This alias is inside its own anchor, which makes a cycle.`);
      return anchored;
    }
    if (node.anchor) this.anchors.set(node.anchor, 'open');
    const value = this.placeOf(node.range);
    const read = isScalar(node)
      ? { data: scalarValue(String(node.value), node.type === 'PLAIN'), places: { value }, size: 1, depth: 0 }
      : isSeq(node)
        ? this.readList(
            node.items.map((item) => this.read(item, node.range)),
            value,
          )
        : this.readMap(node.items, value);
    if (read.size > LIMITS.values)
      this.fail(node.range, overLimit('Values, with aliases expanded', read.size, LIMITS.values));
    if (read.depth > LIMITS.nesting) this.fail(node.range, overLimit('Levels of nesting', read.depth, LIMITS.nesting));
    if (node.anchor) this.anchors.set(node.anchor, read);
    return read;
  }

  private readList(items: Read[], value: Place): Read {
    const children = new Map(items.map(({ places }, index) => [String(index), places]));
    return { data: items.map(({ data }) => data), places: { value, children, isList: true }, ...extent(items) };
  }

  private readMap(pairs: Entry[], value: Place): Read {
    const own = new Map<string, Read>();
    const merged: Read[] = [];
    for (const { key, value: node } of pairs) {
      if (!isScalar(key)) this.fail(key.range, 'A key must be plain text. Put it in quotes.');
      const name = String(key.value);
      if (node === null && /^\d,\d/.test(this.text.slice(key.range[0] - 2, key.range[0] + 1)) && own.size > 0) {
        // In { cost: 1,000 }, YAML ends the value at the comma. Nobody means that.
        const [lastName, last] = [...own][own.size - 1];
        own.set(lastName, { ...last, data: `${last.data},${name}` });
        continue;
      }
      const read = this.read(node, key.range);
      if (name === '<<') merged.push(read);
      else if (name.trim() === '__proto__') this.complain(key.range, '"__proto__" cannot be a name.');
      else if (own.has(name)) this.complain(key.range, `"${name}" is given twice.`);
      else own.set(name, { ...read, places: { ...read.places, key: this.placeOf(key.range) } });
    }
    const entries = [...merged.flatMap((read) => this.entriesToMerge(read)).reverse(), ...own];
    const children = new Map(entries.map(([name, { places }]): [string, Places] => [keyForm(name), places]));
    return {
      data: Object.fromEntries(entries.map(([name, { data }]) => [name, data])),
      places: { value, children },
      ...extent([...merged, ...own.values()]),
    };
  }

  private entriesToMerge({ data, places }: Layer): [string, Layer][] {
    const inner = (key: string | number, value: unknown) => ({
      data: value,
      places: places.children?.get(keyForm(key)) ?? places,
    });
    if (Array.isArray(data)) return data.flatMap((item, index) => this.entriesToMerge(inner(index, item)));
    if (isMap(data))
      return Object.entries(data)
        .reverse()
        .map(([name, value]) => [name, inner(name, value)]);
    throw new InputError([{ message: '"<<" merges a map, and this is not one.', place: places.value }]);
  }

  private placeOf([start, end]: readonly number[]): Place {
    const { line, col } = this.lines.linePos(start);
    const { lineStarts } = this.lines;
    const lineText = this.text.slice(lineStarts[line - 1], lineStarts[line]);
    return { source: this.source, line: Math.max(1, line), column: Math.max(1, col), length: end - start, lineText };
  }

  private complain(range: readonly number[], message: string): void {
    this.problems.push({ message, place: this.placeOf(range) });
  }

  private fail(range: readonly number[], message: string): never {
    this.complain(range, message);
    throw new InputError(this.problems);
  }
}

function scalarValue(text: string, isPlain: boolean): unknown {
  return isPlain && ['', '~', 'null'].includes(text) ? null : plainValue(text);
}

function extent(parts: Read[]) {
  return {
    size: parts.reduce((total, { size }) => total + size, 1),
    depth: parts.reduce((deepest, { depth }) => Math.max(deepest, depth), 0) + 1,
  };
}
