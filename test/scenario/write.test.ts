import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DiskFiles } from '../../src/node/files.ts';
import { openScenario } from '../../src/node/open-scenario.ts';
import { withOverrides } from '../../src/scenario/overrides.ts';
import { readStandalone } from '../../src/scenario/standalone.ts';
import { writeScenario } from '../../src/scenario/write.ts';

const written = (text, set) =>
  writeScenario({ data: withOverrides(readStandalone('', text).data, set), notes: [] }, text);

const FILES = readdirSync('scenarios', { recursive: true }).filter((name) => name.endsWith('.yaml'));

test.each(FILES)('%s reads back the same, with its own text or without', (name) => {
  const scenario = openScenario(`scenarios/${name}`, new DiskFiles());
  const changed = { ...scenario, data: withOverrides(scenario.data, { seed: 'null', characters: 7 }) };
  for (const text of [scenario.places.text, undefined])
    expect(JSON.stringify(readStandalone('', writeScenario(changed, text)).data)).toBe(JSON.stringify(changed.data));
  expect(writeScenario(changed, scenario.places.text).match(/#.*/g)).toEqual(
    expect.arrayContaining(scenario.places.text.match(/#.*/g) ?? []),
  );
});

test('a change leaves comments, spellings and other uses of an anchor alone', () => {
  const text = `# Why.
Dosing:
  fatigue: 05 # tired
  substances:
    # Twins.
    ash: &same { level: 2, force: 1 }
    elm: *same
market:
  items:
    ash: 12
    elm:
`;
  const set = { 'dosing.fatigue': 7, 'dosing.substances.ash.level': 3, 'market.items.ash.price': 15 };
  expect(written(text, set)).toBe(
    text
      .replace('05', '7')
      .replace('&same { level: 2', '{ level: 3')
      .replace('*same', '{ level: 2, force: 1 }')
      .replace('12', '15'),
  );
});

test('a text that cannot be amended faithfully is written afresh', () => {
  const text = 'seed: 5\nmarket: { purse: 1,000 }\n';
  expect(readStandalone('', written(text, { seed: 6 })).data).toEqual({
    seed: 6,
    market: { purse: '1,000' },
  });
});

test.each(['null', '~', 'a: b', '# c', ' d ', 'e\nf', '[g]', '007', '*h', '"', 'no'])(
  'the text %j stays as it is',
  (title) => {
    const data = { title, variants: { [title.trim()]: { 'dosing.fatigue': null } } };
    expect(readStandalone('', writeScenario({ data, notes: ['One\nnote.'] })).data).toEqual(data);
  },
);

test.each([
  '\uFEFF%YAML 1.1\r\n---\r\nseed: !!int 5\r\n...\r\n',
  '{"seed": 5, "market": {"items": {"ash": 1.0}}}',
  'seed: 5\nmarket: !!omap\n  - purse: 3\n',
  'seed: 5\nmarket:\n  items:\n    ash: &a { price: 1 }\n    elm: { <<: *a, supply: 1 }\n',
  '---\nseed: 5\n---\n',
])('%j can be changed', (text) => {
  expect(readStandalone('', written(text, { seed: 6 })).data).toEqual({ ...readStandalone('', text).data, seed: 6 });
});
