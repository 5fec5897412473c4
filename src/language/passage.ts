import { InputError, type Path, type Problem } from '../text/problems.ts';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Where problems are gathered, so that all can be reported at once. */
export interface Problems {
  readonly errors: Problem[];
  readonly warnings: Problem[];
}

/** A stretch of the text that a user wrote at some path. It knows how to point at itself. */
export class Passage {
  private constructor(
    readonly path: Path,
    private readonly whole: string,
    private readonly problems: Problems,
    readonly start: number,
    readonly end: number,
  ) {}

  static of(path: Path, text: string, problems: Problems): Passage {
    return new Passage(path, text, problems, 0, text.length);
  }

  get text(): string {
    return this.whole.slice(this.start, this.end);
  }

  /** The span counts from this passage's own start. */
  part({ start, end }: Span): Passage {
    return new Passage(this.path, this.whole, this.problems, this.start + start, this.start + end);
  }

  error(message: string): void {
    this.problems.errors.push(this.problem(message));
  }

  warn(message: string): void {
    this.problems.warnings.push(this.problem(message));
  }

  /** For what is met in a run, and ends it. */
  fault(message: string): never {
    throw new InputError([this.problem(message)]);
  }

  /** Runs a step whose complaints have no place, and makes them faults here. */
  guard<T>(step: () => T): T {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.fault(error.message);
    }
  }

  /** As `guard`, but the complaint is an error among others, and reading goes on. */
  attempt<T>(step: () => T): T | undefined {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.error(error.message);
      return undefined;
    }
  }

  private problem(message: string): Problem {
    return { message, path: this.path, excerpt: { text: this.whole, start: this.start, end: this.end } };
  }
}
