import { join, split } from 'shlex';
import { QUESTION_FLAGS } from '../analysis/question.ts';
import type { Draft, Provenance } from './embedded.ts';

/** The command that made a page, with the sliders' values in place of any that it gave for the same settings. */
export function commandWith({ command, isQuestion }: Provenance, changes: Draft['changes']): string | undefined {
  if (command === undefined || Object.keys(changes).length === 0) return command;
  let words = split(command);
  for (const [path, value] of Object.entries(changes)) {
    const flag = isQuestion ? QUESTION_FLAGS.get(path) : undefined;
    words = without(words, '--set', `${path}=`);
    words = flag ? [...without(words, flag, ''), flag, value] : [...words, '--set', `${path}=${value}`];
  }
  return join(words);
}

/** Drops each use of a flag whose value starts in this way. */
function without(words: string[], flag: string, start: string): string[] {
  const isUseAt = (at: number) => words[at] === flag && words[at + 1]?.startsWith(start);
  return words.filter((word, at) => !isUseAt(at) && !isUseAt(at - 1) && !word.startsWith(`${flag}=${start}`));
}
