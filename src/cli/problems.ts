import { describeProblem, type Place, type Problem } from '../text/problems.ts';
import { paintFor, visible } from './terminal.ts';

const MOST_SHOWN = 30;
const MOST_QUOTED = 110;
const MOST_SAID = 600;

/** Prints errors or warnings, each with its line of the file and the fault underlined. */
export function printProblems(problems: readonly Problem[], kind: 'error' | 'warning'): void {
  const paint = paintFor(process.stderr);
  const colour = kind === 'error' ? paint.red : paint.yellow;
  for (const problem of problems.slice(0, MOST_SHOWN)) {
    const said = describeProblem(problem);
    const [line, underline] = excerptOf(problem.place);
    console.error(
      `${colour(`${kind}:`)} ${visible(said.length > MOST_SAID ? `${said.slice(0, MOST_SAID / 2)}…${said.slice(-MOST_SAID / 2)}` : said)}`,
    );
    if (line) console.error(`    ${line}\n    ${colour(underline)}`);
  }
  if (problems.length > MOST_SHOWN) console.error(`…and ${problems.length - MOST_SHOWN} more.`);
}

function excerptOf({ lineText = '', column = 1, length = 1 }: Partial<Place> = {}): [line: string, underline: string] {
  const start = column > MOST_QUOTED - 30 ? column - 40 : 0;
  const line = lineText
    .slice(start, start + MOST_QUOTED)
    .replaceAll('\t', ' ')
    .trimEnd();
  const [before, marked] = [line.slice(0, column - 1 - start), line.slice(column - 1 - start).slice(0, length)].map(
    visible,
  );
  return [visible(line), ' '.repeat(before.length) + '^'.repeat(Math.max(1, marked.length))];
}
