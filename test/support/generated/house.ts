import fc from 'fast-check';
import { oneOf } from './parts.ts';

// Programs that are valid, and small enough for every way of the dice to be tried.

const DICE = ['d2', 'd3', '2d2', 'dF', '3d2kh2', '2d3kl1', 'count(2d3 >= 2)', 'highest(2d3)', 'lowest(3d2, 2)'];
const WORKED = ['(min(2, abs(round(x))))d2', 'd(n + 1)', 'chance(30%)', 'chance(y / 4)'];
const SIGNS = ['+', '-', '*', '<', '>=', '=', '!=', 'and', 'or'];

const { expression } = fc.letrec((tie) => ({
  expression: fc.oneof(
    { maxDepth: 2 },
    oneOf('x', 'y', 'n', '1', '2', '0.5', 'elapsed_days', ...DICE, ...WORKED),
    fc.tuple(tie('expression'), oneOf(...SIGNS), tie('expression')).map((parts) => `(${parts.join(' ')})`),
    fc.tuple(oneOf('min', 'max'), tie('expression'), tie('expression')).map(([name, a, b]) => `${name}(${a}, ${b})`),
    fc.tuple(tie('expression'), tie('expression')).map(([test, a]) => `if(${test}, ${a}, 1)`),
    tie('expression').map((row) => `pick(round(${row}), 3, d2, 0)`),
  ),
}));

const indented = (lines) => lines.map((line) => `  ${line}`);

function blockOf(calls) {
  return fc
    .letrec((tie) => ({
      block: fc.array(tie('statement'), { minLength: 1, maxLength: 2 }).map((statements) => statements.flat()),
      statement: fc.oneof(
        { maxDepth: 2 },
        fc
          .tuple(oneOf('set # to @', 'add @ to #', 'subtract @ from #'), oneOf('x', 'y'), expression)
          .map(([form, track, value]) => [form.replace('#', track).replace('@', value)]),
        oneOf(...calls, 'if x > 1: stop').map((line) => [line]),
        fc
          .tuple(expression, tie('block'), tie('block'))
          .map(([test, yes, no]) => [`if ${test}:`, ...indented(yes), 'else:', ...indented(no)]),
        fc
          .tuple(expression, tie('block'), tie('block'))
          .map(([value, low, high]) => [
            `roll ${value}:`,
            ...indented(['..1:', ...indented(low), 'n..3:', ...indented(high)]),
          ]),
        fc.constant([
          'if y < 3:',
          ...indented(['let pool = 2d3', ...calls, 'add count(pool > n) + highest(pool) - pool to x']),
        ]),
      ),
    }))
    .block.map((lines) => lines.join('\n'));
}

export const house = fc.record({
  numbers: fc.record({ n: oneOf(1, 2, '1..2') }),
  tracks: fc.record({
    x: oneOf(0, 'n', { start: 'd2', min: -2, max: 4 }),
    y: oneOf({ min: 0, max: 3 }, { min: -1, max: 'n' }),
  }),
  rules: fc.record({ main: blockOf(['do other']), other: blockOf([]) }),
  schedule: oneOf(
    ['main', 'other'],
    [{ do: 'main', times: 2, until: 'y >= 2' }],
    [
      { do: 'other', every: '1 day', times: 2, until: 'x + d2 > 3' },
      { do: 'main', at: '1 day' },
    ],
  ),
  outcomes: fc.record({ high: oneOf('x > y', 'x + d2 >= 3'), score: oneOf('high + x / 2', 'elapsed_days') }),
});
