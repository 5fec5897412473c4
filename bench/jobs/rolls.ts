// A long campaign's log: 5,000 rows and 60 people.
import { formatDate, parseDate } from '../../src/text/dates.ts';
import { range } from '../../src/text/numbers.ts';
import { MINUTE } from '../../src/text/times.ts';
import { command } from '../commands.ts';
import type { Job } from '../job.ts';

const TAKEN = ['hunger', 'qat', 'dreamleaf', 'qat', 'hunger + qat', 'dreamleaf', 'qat'];
const START = parseDate('2025-01-01');

function filesWith(resultOf: (row: number) => string | number) {
  const rowOf = (at: number) =>
    [`Player ${(at * 37) % 60}`, TAKEN[at % 7], formatDate(START + at * 101 * MINUTE), resultOf(at)].join();
  return {
    'log.csv': ['Who,Substance,Date,Result', ...range(1, 5000).map(rowOf)].join('\n'),
    'party.csv': ['Name,Fatigue', ...range(0, 59).map((at) => `Player ${at},${5 + (at % 10)}`)].join('\n'),
  };
}

const TABLES = 'log.csv --substances scenarios/tables/substances.csv --party party.csv --today 2025-12-31';
const open = filesWith(() => '');
const rolled = filesWith((at) => 1 + ((at * 61) % 100));
const limit = () => 2;

export default [
  { name: 'log/open', measure: command(`rolls ${TABLES}`, open), limit },
  { name: 'log/numbers', measure: command(`rolls ${TABLES}`, rolled), limit },
  { name: 'log/roll', measure: command(`rolls ${TABLES} --roll --format csv`, open), limit },
  { name: 'log/risk', measure: command(`risk ${TABLES}`, open), limit },
] satisfies Job[];
