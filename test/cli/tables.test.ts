import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { athanor, folderWith } from '../support/command.ts';

const tables = {
  'drugs.csv': 'Name,Level,Force\nhunger,5,4\nrêve,3,1\n',
  'party.csv': 'Name,Fatigue\nJake,1\nAda,2\n',
};
const FLAGS = ['--substances', 'drugs.csv', '--party', 'party.csv', '--today', '2026-03-14', '--format', 'json'];

const riskOf = (name, log) => athanor(['risk', name, ...FLAGS], folderWith({ ...tables, [name]: log }));
const earlierIn = (name, log) =>
  JSON.parse(riskOf(name, log).stdout).people[0].rolls[1].earlier.filter(({ substance }) => substance === 'rêve');

/** One sheet. A number in the third column is styled as a date, and in the fourth as a time. */
function workbook(rows, more = {}) {
  const cell = (value, column, row) => {
    const at = `r="${'ABCD'[column]}${row}"`;
    return typeof value === 'number'
      ? `<c ${at} s="${column - 1}"><v>${value}</v></c>`
      : `<c ${at} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const body = rows.map(
    (cells, at) => `<row r="${at + 1}">${cells.map((value, column) => cell(value, column, at + 1)).join('')}</row>`,
  );
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${relations}"><sheets><sheet name="Doses" sheetId="1" r:id="a"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="a" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/><Relationship Id="b" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml':
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="20"/></cellXfs></styleSheet>',
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${body.join('')}</sheetData></worksheet>`,
  };
  const files = Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)]));
  return Buffer.from(zipSync({ ...files, ...more }, { level: 1 }));
}

const HEADER = ['Who', 'Substance', 'Date', 'Time'];
// So few accents among so many words make UTF-8 look like Latin-1.
const LOG = `${HEADER}\r\n${'Jake,hunger,2025-03-01,\r\n'.repeat(60)}Jake,rêve,13 March 2026,6pm\r\n`;

test.each([
  ['UTF-8', 'log.csv', LOG],
  ['Windows-1252', 'log.csv', Buffer.from(LOG, 'latin1')],
  ['UTF-16', 'log.csv', Buffer.from(`\uFEFF${LOG}`, 'utf16le')],
  ['a workbook', 'log.xlsx', workbook([HEADER, ['Jake', 'rêve', 46_094, 0.75]])],
])('a log is read from %s', (_, name, log) => expect(earlierIn(name, log)).toMatchObject([{ taken: -6 * 3600 }]));

test.each([
  ['a fault', () => workbook([[], ['Doses'], HEADER, [], ['Jaek', 'rêve', 46_094]]), /log.xlsx:5:1: "Jaek"/],
  ['too much in it', () => workbook([HEADER], { 'big.xml': new Uint8Array(31e6) }), /unpacked: 31.*limit of 30/],
  ['something else in it', () => 'Who,Substance,Date', /not a workbook that can be read/],
])('a workbook with %s is refused', (_, make, message) =>
  expect(riskOf('log.xlsx', make())).toMatchObject({ status: 2, stderr: expect.stringMatching(message) }),
);

test("every fault is printed, whoever's row it is in, and the same fault once", () => {
  const slips = Array.from(
    { length: 40 },
    (_, at) => `${at % 2 ? 'Jake' : 'Ada'},drug ${'abcdefghij'[at % 10]}${at >> 2},2026-03-01`,
  );
  const { stderr } = riskOf(
    'log.csv',
    ['Who,Substance,Date', ...slips, 'Jake,hungr,2026-03-02', 'Ada,hungr,2026-03-03'].join('\n'),
  );
  expect(stderr.match(/^error: /gm)).toHaveLength(41);
  expect(stderr).toContain('Also on line 43.');
});
