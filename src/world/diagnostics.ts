import { InputError, type Path, type Problem } from '../text/problems.ts';

/** What is wrong or doubtful in a scenario, gathered so that it can all be said at once. */
export class Diagnostics {
  readonly errors: Problem[] = [];
  readonly warnings: Problem[] = [];

  error(path: Path, message: string): void {
    this.errors.push({ path, message });
  }

  warn(path: Path, message: string): void {
    this.warnings.push({ path, message });
  }

  stopOnErrors(): void {
    if (this.errors.length > 0) throw new InputError(this.errors);
  }
}
