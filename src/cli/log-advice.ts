import { isTable } from '../node/open-scenario.ts';
import { InputError } from '../text/problems.ts';

/** What a message says of a scenario's keys, and what that means to someone who has only tables and flags. */
const IN_FLAGS: [RegExp, string][] = [
  [/is not defined under dosing\.substances\. /, 'is not a known substance. '],
  [
    /is not defined under dosing\.substances\.$/,
    'is not a known substance. Give its level and force in a table, with --substances, or in columns of the log.',
  ],
  [/^"fatigue" is missing\..*/, 'Nothing gives their fatigue. Add --party, --fatigue, or a Fatigue column.'],
  [/say "dates: ([a-z ]+)"/, 'add --dates "$1"'],
];

/** Opens a GM's file. If it is a log, the faults in it are told without a word of scenarios. */
export function withLogAdvice<Opened>(file: string, open: () => Opened): Opened {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof InputError && isTable(file))) throw error;
    throw new InputError(
      error.problems.map((problem) => {
        const message = IN_FLAGS.reduce((text, [said, meant]) => text.replace(said, meant), problem.message);
        return message === problem.message ? problem : { message, place: problem.place };
      }),
    );
  }
}
