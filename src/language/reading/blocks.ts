import { LIMITS, overLimit } from '../../text/limits.ts';
import type { Passage } from '../passage.ts';
import { parseAs } from './parse.ts';
import type { Band, Block, Branch, Statement } from './syntax.ts';

/** A line with those that are indented under it. */
interface Outline {
  readonly line: Passage;
  readonly indent: string;
  readonly under: Outline[];
}

/** Reads the text of a rule. A line that cannot be read is reported and left out, and the rest is still read. */
export function parseRule(text: Passage): Block {
  const lines = [...text.text.matchAll(/^([^\S\r\n]*)([^\s#].*)$/gm)];
  if (lines.length > LIMITS.ruleLines) {
    text.error(overLimit('Lines in a rule', lines.length, LIMITS.ruleLines));
    return [];
  }
  const top: Outline[] = [];
  const open: Outline[] = [];
  for (const { 0: whole, 1: indent, index } of lines) {
    const line = text.part({ start: index + indent.length, end: index + whole.trimEnd().length });
    while (open.length > 0 && !isDeeper(indent, open[open.length - 1].indent)) open.pop();
    const siblings = open.at(-1)?.under ?? top;
    if (siblings.length > 0 && siblings[0].indent !== indent) line.error('This indent matches no line above it.');
    else if (open.length > LIMITS.nesting) line.error(overLimit('Levels of indent', open.length, LIMITS.nesting));
    else open.push(siblings[siblings.push({ line, indent, under: [] }) - 1]);
  }
  return blockOf(top);
}

const isDeeper = (indent: string, than: string): boolean => indent.length > than.length && indent.startsWith(than);

function blockOf(outlines: Outline[]): Block {
  const block: Block = [];
  let isAfterUnread = false;
  for (const { line, under } of outlines) {
    const read = parseAs('Line', line);
    if (read?.kind === 'else') {
      fillBody(read, under);
      if (!isAfterUnread) joinElse(read, block.at(-1));
      continue;
    }
    isAfterUnread = read === undefined;
    if (read) block.push(completed(read, under));
    else if (/^roll\b/i.test(line.text)) bandsOf(under);
    else if (/^(if|else)\b/i.test(line.text)) blockOf(under);
  }
  return block;
}

/** Gives the indented lines to whatever a statement's line ends by opening. */
function completed(statement: Statement, under: Outline[]): Statement {
  if (statement.kind === 'if') fillBody(statement.branches[0], under);
  else if (statement.kind !== 'roll') under[0]?.line.error('This is indented, but the line above opens no block.');
  else if (under.length > 0) statement.bands.push(...bandsOf(under));
  else statement.at.error('A roll needs bands, indented on the lines below it.');
  return statement;
}

function fillBody({ at, body }: Branch | Band, under: Outline[]): void {
  if (body.length > 0) completed(body[0], under);
  else if (under.length > 0) body.push(...blockOf(under));
  else at.error('Nothing follows the colon. Put a statement after it, or indent some below it.');
}

function bandsOf(outlines: Outline[]): Band[] {
  return outlines.flatMap(({ line, under }) => {
    const band = parseAs('BandLine', line);
    if (band) fillBody(band, under);
    return band ?? [];
  });
}

function joinElse(branch: Branch, before: Statement | undefined): void {
  if (before?.kind === 'roll') branch.at.error('To be a band of the roll, this must be indented like the others.');
  else if (before?.kind !== 'if') branch.at.error('No "if" stands above this "else" at the same indent.');
  else if (before.branches.at(-1)?.test === null) branch.at.error('The "if" above has had its last "else".');
  else before.branches.push(branch);
}
