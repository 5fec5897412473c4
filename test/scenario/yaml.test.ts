import { expect, test } from 'vitest';
import { readYaml } from '../../src/scenario/yaml.ts';

const read = (text) => readYaml(text, 'a.yaml').data;

test.each([
  ['an ordered map', 'a: !!omap [x: 1, y: 2]', { a: { x: 1, y: 2 } }],
  ['an ordered map in lines', 'a: !!omap\n- x: 1\n- y: 2', { a: { x: 1, y: 2 } }],
  ['pairs', 'a: !!pairs [x: 1, x: 2]', { a: [{ x: 1 }, { x: 2 }] }],
  ['a set', 'a: !!set { x, y }\nb: !!set\n  x: null\n  ? y', { a: ['x', 'y'], b: ['x', 'y'] }],
  ['a timestamp', 'a: !!timestamp 2031-05-06', { a: '2031-05-06' }],
  ['binary', 'a: !!binary cWF0', { a: 'qat' }],
  ['standard types', '[!!int "5", !!float 0.5, !!bool true, !!str null, !!null ""]', [5, 0.5, true, 'null', null]],
  ["another program's types", "a: !!python/tuple [!!python/unicode 'x']", { a: ['x'] }],
  ['each spelling of null', '[null, Null, NULL, ~, "Null"]', [null, null, null, null, 'Null']],
  ['Null as a name', 'Null: 1\ntake: Null', { Null: 1, take: 'Null' }],
  ['an anchor on a key', '&q qat: 1\ntake: *q', { qat: 1, take: 'qat' }],
  ['an alias as a key', 'take: &q qat\n*q : 1', { take: 'qat', qat: 1 }],
  ['an explicit key', '? qat\n: 1', { qat: 1 }],
  ['merges, of which the first wins', '<<: [{ x: 1 }, { x: 2, y: 2 }]', { x: 1, y: 2 }],
  ['a key over a merge, in another case', '<<: { level: 1 }\nLevel: 2', { Level: 2 }],
  ['a directive and document marks', '%YAML 1.1\n---\na: no\n...\n', { a: 'no' }],
  ['dashes above and below', '---\n# notes\n---\na: 1\n---\n', { a: 1 }],
  ['nothing', '# notes\n', null],
])('%s is read', (_, text, data) => expect(read(text)).toEqual(data));

test.each([
  ['a second document', 'a: 1\n---\nb: 2', /a.yaml:3:1: A second document/],
  ['a tag that would swallow a value', 'a: !include b.yaml', /a.yaml:1:\d+: YAML takes "!include" for a tag/],
  ['a list as a key', '[a, b]: 1', /a.yaml:1:1: A key must be plain text/],
  ['an alias of a map as a key', 'a: &m { x: 1 }\n*m : 1', /a.yaml:2:1: A key must be plain text/],
  ['a key twice in an ordered map', '!!omap [x: 1, x: 2]', /"x" is given twice/],
])('%s is refused', (_, text, message) => expect(() => read(text)).toThrow(message));
