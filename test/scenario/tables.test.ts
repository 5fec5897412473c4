import { expect, test } from 'vitest';
import { rollsNow } from '../../src/analysis/gm/next-dose.ts';
import { compile } from '../../src/analysis/header.ts';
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
  ['spaces around quotes', 'name, level, force\n "hunger" , 5, "4"\nqat, "1.5", 2'],
  ['its header again', 'name,level,force\nhunger,5,4\nname,level,force\nqat,1.5,2'],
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

const settingsOf = (kind, t, rest = {}) =>
  compile(load({ tables: { [kind]: 't' }, dosing: { fatigue: 5, substances: {} }, ...rest }, { t })).settings;

test.each(['Force (days)', 'Force [days]', '"Force, days"', 'Force in days', 'Force/d'])(
  'the unit in the heading %s holds, unless a cell has its own',
  (heading) => {
    const { a, b } = settingsOf('substances', `Name,Level,${heading}\na,1,28\nb,1,2 weeks`).dosing.substances;
    expect([a.force, b.force]).toEqual([28 * 86_400, 14 * 86_400]);
  },
);

test('a price list can be in coins, ounces and per cents', () => {
  const t = 'Item,Price (sp),"Weight, oz",Supply [%]\nchalk,5,8,40\ngarnet,4gp,1 lb,25%\nsalt,$3,16,100';
  expect(settingsOf('prices', t, { market: { coins: { gp: 1, sp: 0.1 } } }).market.items).toEqual({
    chalk: { price: 0.5, weight: 0.5, supply: 0.4 },
    garnet: { price: 4, weight: 1, supply: 0.25 },
    salt: { price: 3, weight: 1, supply: 1 },
  });
});

test.each([
  ['substances', 'Name,Level,Force (moons)\na,1,2', /t:1:12: "moons" is not a unit of time/],
  ['substances', 'Name,Level (%),Force\na,1,2', /t:1:6: "%" is not a unit of level/],
  ['prices', 'Item,Weight (stone)\na,1', /t:1:6: "stone" is not a unit of weight/],
  ['prices', 'Item,Price (per lb)\na,1', /t:1:6: "per lb" is not a unit of price/],
  ['prices', 'Item,Price (gp)\na,1', /t:1:6: .*"gp" has no rate.*market\.coins/],
  ['prices', 'Item,Price\na,1 gp', /t:2:3: .*"gp" has no rate.*market\.coins/],
])('a unit that is not understood is refused: %s, %j', (kind, t, message) =>
  expect(() => settingsOf(kind, t)).toThrow(message),
);

test('columns that are passed over are named, unless they are empty', () => {
  const files = { s: 'Name,Level,Force,Colour,Spare,,Cravng\nqat,1,2,green,,x,1d', p: 'Name,FP,Spirit\nJake,3,9' };
  const { warnings } = load({ tables: { substances: 's', party: 'p' } }, files);
  expect(warnings.map(({ message }) => message)).toEqual([
    'The columns "Colour", number 6 and "Cravng" are left out. Did you mean "craving"?',
    'The column "spirit" is left out, since there is no "brewing" section.',
  ]);
});

test('the base is a member picked at random, whatever their order and their dice', () => {
  for (const rows of ['a,1..2\nb,2', 'b,2\na,1..2'])
    expect(
      load({ tables: { party: 't' }, dosing: { substances: {} } }, { t: `Name,FP\n${rows}` }).data.dosing.fatigue,
    ).toEqual({ 1: 0.5, 2: 1.5 });
});

test('one run reports every fault of every table', () => {
  const files = {
    s: 'Name,Level,Force\nqat,high,2\nQAT,1,2\nqat,1,2\nmoss,1,5,2\n,1,1',
    p: 'Name,Fatigue,Addicted to\nJake,5,qta\nHelena,lots,\njake,1,',
    l: 'Who,Drug,Date,Level\nJake,qatt,2026-02-30\nJaek,qat,2026-03-01\nHelena,qat,2026-03-01,-1\nHelena,"qat,2026-03-02',
  };
  const refusal = refusalOf({ today: '2026-03-14', tables: { substances: 's', party: 'p', history: 'l' } }, files);
  expect(refusal.match(/^\w:\d+/gm).join(' ')).toBe('s:2 s:3 s:4 s:5 s:6 p:2 p:3 p:4 l:2 l:2 l:3 l:4 l:5');
});

const sheet = (name, ...rows) => ({ name, rows: rows.map((row) => row.split(',')) });

test("a workbook's sheet is found by its header, then by its name, and is never guessed", () => {
  const drugs = (name, level) => sheet(name, 'Name,Level,Force', `qat,${level},2`);
  const levelIn = (sheets, table) => substancesFrom({ sheets }, table).qat.level;
  expect(levelIn([sheet('Notes', 'a,b'), drugs('Two', 2)])).toBe(2);
  expect(levelIn([drugs('Old', 1), drugs('Drugs', 2)])).toBe(2);
  expect(levelIn([drugs('Old', 1), drugs('Drugs', 2)], { sheet: 'old' })).toBe(1);
  expect(() => levelIn([drugs('One', 1), drugs('Two', 2)])).toThrow(/"One" and "Two" could each be/);
});

test("a workbook's fraction under a per cent heading is refused", () =>
  expect(() => settingsOf('prices', { sheets: [sheet('A', 'Item,Supply (%)', 'ruby,0.5')] })).toThrow(/0.5% or 50%/));

test('a row that has only its name is faulted on its own line', () =>
  expect(() =>
    load({ tables: { substances: 's' }, dosing: { fatigue: 1 } }, { s: 'Name,Level,Force\nqat,1,2\ntar,,' }),
  ).toThrow(/^s:3:1: "level" is missing/));
