/** A yes-or-no question about the present state of things. */
export interface Question<Given = void> {
  holds(given: Given): boolean;
}

class Fork<Decision, Given> {
  /** Undefined at a leaf. */
  question: Question<Given> | undefined = undefined;
  yes: Fork<Decision, Given> | undefined = undefined;
  no: Fork<Decision, Given> | undefined = undefined;
  decision: Decision | undefined = undefined;
}

const MOST_FORKS = 50_000;
const MOST_OPENERS = 8;

/**
 * Remembers a slow decision by the questions that it asked and the answers that it got. The rule
 * stays a plain function; after the first time, the same situation costs only its questions.
 */
export class DecisionTree<Decision extends object, Given = void> {
  private readonly openers: readonly Question<Given>[];
  /** One for each set of answers to the openers. */
  private roots: Fork<Decision, Given>[] = [];
  private forks = 0;

  /**
   * `decide` must depend on nothing but the answers, and use one object for each question. `openers` are
   * questions that it always asks: putting them all at once is quicker than branching on each.
   */
  constructor(
    private readonly decide: (ask: (question: Question<Given>) => boolean) => Decision,
    openers: readonly Question<Given>[] = [],
  ) {
    this.openers = openers.slice(0, MOST_OPENERS);
    this.forget();
  }

  consult(given: Given): Decision {
    const opening = this.askOpeners(given);
    let fork: Fork<Decision, Given> | undefined = this.roots[opening];
    while (fork?.question !== undefined) fork = fork.question.holds(given) ? fork.yes : fork.no;
    return fork?.decision ?? this.learn(given, opening);
  }

  /** One bit for each answer, the first opener's lowest. */
  private askOpeners(given: Given): number {
    const { openers } = this;
    let opening = 0;
    for (let at = 0; at < openers.length; at++) opening |= Number(openers[at].holds(given)) << at;
    return opening;
  }

  private forget(): void {
    this.roots = Array.from({ length: 2 ** this.openers.length }, () => new Fork());
    this.forks = 0;
  }

  private learn(given: Given, opening: number): Decision {
    if (this.forks > MOST_FORKS) this.forget();
    let fork = this.roots[opening];
    const answers = new Map(this.openers.map((question, at) => [question, ((opening >> at) & 1) === 1]));
    const decision = this.decide((question) => {
      const earlier = answers.get(question);
      if (earlier !== undefined) return earlier;
      const answer = question.holds(given);
      const branch = answer ? 'yes' : 'no';
      answers.set(question, answer);
      fork.question = question;
      if (fork[branch] === undefined) this.forks++;
      fork[branch] ??= new Fork();
      fork = fork[branch];
      return answer;
    });
    fork.decision = decision;
    return decision;
  }
}
