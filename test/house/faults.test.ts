import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compile, warningsOf } from '../../src/analysis/header.ts';
import { run } from '../../src/index.ts';
import { InputError } from '../../src/text/problems.ts';
import { athanor, folderWith } from '../support/command.ts';
import { faultOf, withRule } from '../support/house.ts';
import { exactOf, load, refusalOf } from '../support/scenarios.ts';

describe('what reading finds', () => {
  test('all of it comes at once, each at its line and column', () => {
    const text = `house:
  tracks: { stress: 0 }
  rules:
    strain: |
      add 1 to stres
      if stress > : stop
      do strian
  schedule: [{ do: strain, until: "flor(stress) > 1" }]`;
    expect(refusalOf(text).split('\n')).toEqual([
      expect.stringMatching(/^test.yaml:5:16: .*Did you mean "stress"/),
      expect.stringMatching(/^test.yaml:6:19: .*Expected a value/),
      expect.stringMatching(/^test.yaml:7:10: .*Did you mean "strain"/),
      expect.stringMatching(/^test.yaml:8:36: .*Did you mean "floor"/),
    ]);
  });

  test('a name with spaces is one fault, though a rule uses it as it should be', () => {
    expect(refusalOf(withRule('add hit_die to x', { numbers: { 'hit die': 1 } })).split('\n')).toEqual([
      expect.stringContaining('Try "hit_die"'),
    ]);
  });

  test('a number can be a ratio, but not a target', () => {
    const oneInSix = (n) => exactOf(withRule('if chance(n): add 1 to x', { numbers: { n } }), 'house.x');
    for (const n of ['1/6', '1 in 6', '1-in-6']) expect(oneInSix(n)).toBeCloseTo(1 / 6, 12);
    expect(refusalOf(withRule('add n to x', { numbers: { n: '1/0' } }))).toContain('not a number');
    expect(refusalOf(withRule('add n to x', { numbers: { n: '4+' } }))).toContain('give 4, and compare');
  });

  test.each([
    ['x = 1', 'set x to'],
    ['if 1 < x < 3: stop', 'do not chain'],
    ['roll d6:\n  2-5: stop', 'write 2..5'],
    ['roll d6:\n  d4..: stop', 'cannot have dice'],
    ['let x = 1', 'cannot hide'],
    ['let pool = 2d6\nadd 1 to pool', 'pool of dice'],
    ['if x:\n  let gain = 1\nadd gain to x', 'end of its block'],
    ['set n to 1', 'rules only read'],
    ['add count(x > 1) to y', 'needs dice'],
    ['add 101d6 to x', 'Dice in one roll'],
    ['do r after 3 dais', 'Did you mean "days"'],
    ['add constructor to x', 'not a known name'],
    ['add process.exit(1) to x', 'not a function'],
    ['take "qat"', 'anything to take'],
    ['add pick(d2, 1,000, 5,000) to x', 'without them: 1000'],
    ['if x: add 1 to x, add 1 to y', 'on indented lines below'],
    ['add times.r to x', 'Count them in a track'],
  ])('%j is refused', (text, why) => expect(refusalOf(withRule(text, { numbers: { n: 1 } }))).toContain(why));

  test.each([
    [{ tracks: { d6: 0 } }, 'reads as dice'],
    [{ tracks: { roll: 0 } }, 'word of the language'],
    [{ tracks: { 'hit points': 0 } }, 'Try "hit_points"'],
    [{ numbers: { x: 1 }, tracks: { X: 0 } }, 'share one set of names'],
    [{ tracks: { x: 'y', y: 0 } }, 'has not started yet'],
    [{ tracks: { x: { max: 'd6' } } }, 'cannot have dice'],
    [{ outcomes: { a: 'b', b: 1 } }, 'not worked out yet'],
    [{ numbers: { n: 1 } }, 'nothing to measure'],
  ])('the section %j is refused', (house, why) => expect(refusalOf({ house })).toContain(why));

  test.each([
    'house:\n  rules:\n    r:\n      if x: stop\n',
    'house:\n  rules:\n    r: if x: stop\n',
    'house:\n  tracks: { x: 0 }\n  rules:\n    r:\n      add 1 to x\n      add 2 to x\n',
  ])('a rule with no "|" is told of it: %j', (text) => expect(refusalOf(text)).toContain('"|"'));

  test('a comma between brackets stays in its expression, though YAML would end it there', () => {
    expect(exactOf('house: { outcomes: { best: max(1, d2, 0), other: 1 } }', 'house.best')).toBe(1.5);
  });

  test.each([
    [withRule('roll d6 / 2:\n  1: stop\n  2..: stop'), 'falls in neither band'],
    [withRule('add 1 to x', { numbers: { spare: 1 } }), 'Nothing uses "spare"'],
    [withRule('add 1 to x', { rules: { spare: 'stop' } }), 'Nothing runs "spare"'],
    [withRule('add 1 to x', { schedule: [1, 2].map(() => ({ do: 'r', until: 'x > 2' })) }), 'alternate'],
    [withRule('if chance(25): stop'), 'always comes up'],
  ])('a doubtful rule gets a warning', (source, why) => {
    expect(warningsOf(load(source)).map(({ message }) => message)).toEqual([expect.stringContaining(why)]);
  });
});

describe('what a run finds', () => {
  test.each([
    ['set x to 1 / y', 'divides by zero'],
    ['set x to (y - 1) ^ 0.5', 'no number at all'],
    ['set x to d(y)', 'at least one side'],
    ['set x to (y + 0.5)d6', 'fraction'],
    ['do r after y - 1 days', 'cannot be negative'],
    ['do r', '"r" is set off again and again'],
    ['do r after 0 days', '"r" is still'],
    ['do r after 1 year', '300 years'],
    ['set x to 10 * x + 9\ndo r after 1 day', 'past the limit of 10^100'],
  ])('%j stops it, and names the character', async (text, why) => {
    const message = await faultOf(withRule(text));
    expect(message).toContain(why);
    expect(message).toMatch(/^test.yaml:1:\d+: house.rules.r: .*--character 1 /);
  });

  test('the fault of a variant is named as its own, and explain replays the life up to it', () => {
    const source = withRule('add 1 to y\nset x to 1 / (4d6 - least)', { numbers: { least: 0 } });
    const folder = folderWith({ 'h.yaml': { ...source, variants: { harsh: { 'house.numbers.least': 4 } } } });
    const { status, stderr } = athanor(['run', 'h.yaml', '--no-report'], folder);
    const flags = /with (--character \d+ --variant harsh) replays/.exec(stderr)[1].split(' ');
    const replay = athanor(['explain', 'h.yaml', ...flags], folder);
    expect([status, replay.status]).toEqual([2, 2]);
    expect(replay.stdout).toContain('y goes from 0 to 1; 4d6 rolls 4');
    expect(replay.stderr).toContain('divides by zero');
  });

  test('the library places a fault too', async () => {
    await expect(run(withRule('set x to 1 / y'), { threads: 1 })).rejects.toThrow(
      /\(in its text\):1:10: .*character 1/,
    );
  });
});

test('any text gives a result or a placed error', () => {
  const words = [
    ...'let set to add subtract from if else roll do after stop say take and or not times days x y n r pool'.split(' '),
    ...'min( pick( count( highest( chance( if( ( ) , : .. = != < + - * / ^ % ! # " 0 1 7 0.5 1e9'.split(' '),
    ...['d6', '3d6', 'd6!', '4d6kh3', 'dF', 'd(', ')d', 'elapsed_days', '\n', '\n  ', '\n    ', '\t', 'é', '\u0000'],
  ];
  const valid = [
    'let pool = ( n )d 6 \n roll pool + x : \n   1 .. n : add count( pool < 3 ) to x \n   else : do r after d6 days',
    'if chance( 0.5 ) and x < 7 : \n   set y to pick( d6 , 1 / n , x ^ 2 ) \n   do r \n else : say " a "',
  ].map((text) =>
    text
      .replace(/\n {3}/g, '\n\t')
      .replace(/\n /g, '\n')
      .split(' '),
  );
  const edit = fc.tuple(fc.nat(40), fc.nat(1), fc.array(fc.constantFrom(...words), { maxLength: 2 }));
  const edited = fc
    .tuple(fc.constantFrom(...valid), fc.array(edit, { maxLength: 3 }))
    .map(([parts, edits]) => edits.reduce((all, [at, gone, added]) => all.toSpliced(at, gone, ...added), parts))
    .map((parts) => parts.join(' ').replace(' )d 6', ')d6'));
  const jumble = fc.array(fc.constantFrom(...words, ' ', ' '), { maxLength: 12 }).map((parts) => parts.join(''));
  const seen = { results: 0, errors: 0 };
  fc.assert(
    fc.property(fc.oneof(edited, edited, jumble, fc.string({ unit: 'binary' })), (text) => {
      try {
        const simulation = compile(load({ duration: '9 days', ...withRule(text, { numbers: { n: 2 } }) }));
        simulation.live(0);
        simulation.solve(0.01);
        for (const { value } of simulation.world.ledger.metrics) expect(Number.isFinite(value)).toBe(true);
        seen.results++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        for (const { place, excerpt } of error.problems) expect(place?.line ?? excerpt.start).toBeGreaterThanOrEqual(0);
        seen.errors++;
      }
    }),
    { seed: 1, numRuns: Number(process.env.ATHANOR_RUNS ?? 600) },
  );
  expect(Math.min(seen.results, seen.errors)).toBeGreaterThan(50);
});
