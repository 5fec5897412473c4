import { MachineError } from '../node/faults.ts';
import { InputError } from '../text/problems.ts';
import { EXIT } from './exit-status.ts';
import { printProblems } from './problems.ts';

/** Says what went wrong, and gives the exit status for it. */
export function reportFailure(error: unknown): number {
  if (error instanceof InputError) {
    printProblems(error.problems, 'error');
    return EXIT.badInput;
  }
  const { message, stack } = error as Error;
  printProblems(
    [
      {
        message:
          error instanceof MachineError ? message : `Athanor has a fault, and your input is not to blame: ${message}`,
      },
    ],
    'error',
  );
  if (process.env.ATHANOR_DEBUG) console.error(stack);
  else if (!(error instanceof MachineError)) console.error('Set ATHANOR_DEBUG=1 to see where it happened.');
  return EXIT.fault;
}
