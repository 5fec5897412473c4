import { expect, test } from 'vitest';
import { rollsNow } from '../../src/analysis/risk.ts';
import { engine, load, refusalOf } from '../support/scenarios.ts';

const substancesFrom = (csv, table = {}) =>
  load({ tables: { substances: { file: 't', ...table } }, dosing: { fatigue: 5 } }, { t: csv }).data.dosing.substances;

test.each([
  ['commas', 'name,level,force\nhunger,5,4\nqat,1.5,2\n'],
  ['semicolons and decimal commas', 'name;level;force\r\nhunger;5;4\r\nqat;1,5;2\r\n'],
  ['tabs', 'name\tlevel\tforce\nhunger\t5\t4\nqat\t1.5\t2'],
  ['quoted decimal commas', '"name","level","force"\n"hunger","5","4"\n"qat","1,5","2"\n'],
  ['a total', 'name,level,force\nhunger,5,4\nqat,1.5,2\nTotal,6.5,6'],
  ['a title and empty rows', 'Drugs, by level; revised\n,,\n\nname,level,force\nhunger,5,4\n,,\nqat,1.5,2\n,,\n'],
  ["a spreadsheet's separator line", 'sep=;\nname;level;force\nhunger;5;4\nqat;1.5;2\n'],
  [
    'other headings, in any case and order',
    'Notes, FORCE (weeks) ,Substance,Level\n"bad, very",4, hunger ,5\n,2,qat,1.5\n',
  ],
])('a table with %s reads as the clean one', (_, csv) =>
  expect(substancesFrom(csv)).toEqual({ hunger: { level: 5, force: 4 }, qat: { level: 1.5, force: 2 } }),
);

test('columns can be mapped', () => {
  expect(substancesFrom('Droge,Stärke,force\nqat,1,2', { columns: { name: 'Droge', level: 'stärke' } })).toEqual({
    qat: { level: 1, force: 2 },
  });
});

test.each([
  ['no header', 'a,b,c\n1,2,3', /t:1:1: No row is a header/],
  ['a bad cell', 'name,level,force\nqat,high,2', /t:2:5: .*"high" is not a number/],
  ['a name twice', 'name,level,force\nqat,1,2\nQat,1,2', /t:3:1: "Qat" has two rows/],
  ['an unquoted decimal comma', 'name,level,force\nqat,1,5,2', /more cells than the header/],
  ['a number that could be either', 'name;level;force\nqat;1,250;2', /"1,250" is ambiguous/],
])('a table with %s is refused', (_, t, message) =>
  expect(refusalOf({ tables: { substances: 't' }, dosing: { fatigue: 5 } }, { t })).toMatch(message),
);

test('prices come from a table, and the scenario overrides them', () => {
  const { data } = load(
    { tables: { prices: 't' }, market: { items: { ruby: { supply: 0.5 } } } },
    { t: 'Item;Price;Supply\nRuby;1.200,50 €;90%' },
  );
  expect(data.market.items).toEqual({ Ruby: { price: '1200.50', supply: 0.5 } });
});

const withLog = (table = {}) => ({
  today: '2026-04-20',
  tables: { history: { file: 't', ...table } },
  dosing: { fatigue: 0, substances: { qat: { level: 2, force: 2 } } },
});
const agoIn = (t, table) => load(withLog(table), { t }).data.dosing.history.map(({ ago }) => ago);

test('a dose log takes dates or "ago"', () => {
  expect(agoIn('drug,when\nqat,2026-04-10\nqat,3 days ago\nqat,yesterday\nqat,19 Apr 2026 6:00 pm')).toEqual([
    '10 days',
    '3 days',
    '1 day',
    '6 hours',
  ]);
});

test('an ambiguous date is refused by name, unless another row or the scenario settles it', () => {
  expect(refusalOf(withLog(), { t: 'drug,date\nqat,03/04/2026' })).toMatch(/t:2:5: "03\/04\/2026" is ambiguous/);
  expect(agoIn('drug,date\nqat,03/04/2026\nqat,18/04/2026')).toEqual(['17 days', '2 days']);
  expect(agoIn('drug,date\nqat,03/04/2026', { dates: 'month first' })).toEqual(['47 days']);
});

test("a party's members each get their own fatigue, habits and doses", async () => {
  const files = {
    party: 'Name,FP,Addicted before\nJake,1,\nHelena,3,qat',
    log: 'who,drug,ago\njake,qat,3 days\nJake,qat,13 days',
  };
  const { people } = await rollsNow(
    load(
      { tables: { party: 'party', history: 'log' }, dosing: { substances: { qat: { level: 2, force: 2 } } } },
      files,
    ),
    engine,
  );
  expect(people.map(({ name, rolls }) => [name, rolls[0].chance])).toEqual([
    ['Jake', 0.15],
    ['Helena', 0.15],
  ]);
  expect(people[0].rolls[0]).toMatchObject({
    earlier: [{ until: 86_400 }, { until: 11 * 86_400 }],
    safe_after: 11 * 86_400,
  });
});
