import { LIMITS, overLimit } from '../../text/limits.ts';
import type { Passage } from '../passage.ts';
import { parse } from './grammar.peggy';
import { describeSlip, isSlip, type Start } from './slips.ts';
import { type Band, type Expression, KEYWORDS, type Line } from './syntax.ts';

interface Trees {
  Line: Line;
  BandLine: Band;
  Alone: Expression;
}

/** Undefined where the text cannot be read, which is then among the passage's errors. */
export function parseAs<Rule extends Start>(startRule: Rule, passage: Passage): Trees[Rule] | undefined {
  const { text } = passage;
  const tooMuch = overLimits(text);
  if (tooMuch) return void passage.error(tooMuch);
  doubtGroupedDigits(passage);
  try {
    return parse(text, { startRule, passage, keywords: KEYWORDS }) as Trees[Rule];
  } catch (error) {
    if (!isSlip(error)) throw error;
    const { span, message } = describeSlip(error, text, startRule);
    return void passage.part(span).error(message);
  }
}

/** These keep the parser, and all that walks its trees, well within the stack. */
function overLimits(text: string): string | undefined {
  if (text.length > LIMITS.ruleLine) return overLimit('Letters in a line', text.length, LIMITS.ruleLine);
  let [depth, deepest] = [0, 0];
  for (const [bracket] of codeOf(text).matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    deepest = Math.max(deepest, depth);
  }
  return deepest > LIMITS.nesting ? overLimit('Levels of brackets', deepest, LIMITS.nesting) : undefined;
}

/** The text with its comments and quotations blanked out. */
const codeOf = (text: string): string => text.replace(/"[^"]*"|#.*/g, (part) => ' '.repeat(part.length));

/** In `min(gold, 1,500)` the second comma parts two values, which its author hardly meant. */
function doubtGroupedDigits(passage: Passage): void {
  const code = codeOf(passage.text);
  const found = /\(.*?(?<![\w.])(\d{1,3},\d{3})(?!\w)/d.exec(code);
  if (!found?.indices?.[1] || !/, |,0\d/.test(code)) return;
  const [start, end] = found.indices[1];
  const [number, joined] = [passage.part({ start, end }), found[1].replace(',', '')];
  // Nobody writes a value as 000 or 050.
  if (found[1].includes(',0')) number.error(`Commas part values here. Write a number without them: ${joined}.`);
  else number.warn(`This is read as two values. If it is one, write ${joined}; if not, add a space.`);
}
