/** Answers numbered yes-or-no questions about the present state of things. */
export interface Witness {
  answer(question: number): boolean;
}

class Fork<Decision> {
  /** What to ask next, or −1 at a leaf. */
  question = -1;
  readonly branches: (Fork<Decision> | undefined)[] = [undefined, undefined];
  decision: Decision | undefined = undefined;
}

const MOST_FORKS = 50_000;

/**
 * Remembers a slow decision by the questions that it asked and the answers that it got. The rule
 * stays a plain function; after the first time, the same situation costs only its questions.
 */
export class DecisionTree<Decision extends object> {
  private root = new Fork<Decision>();
  private forks = 0;

  /** `decide` must depend on nothing but the answers. */
  constructor(private readonly decide: (ask: (question: number) => boolean) => Decision) {}

  consult(witness: Witness): Decision {
    let fork: Fork<Decision> | undefined = this.root;
    while (fork !== undefined && fork.question >= 0) fork = fork.branches[Number(witness.answer(fork.question))];
    return fork?.decision ?? this.learn(witness);
  }

  private learn(witness: Witness): Decision {
    if (this.forks > MOST_FORKS) {
      this.root = new Fork();
      this.forks = 0;
    }
    let fork = this.root;
    const answers = new Map<number, boolean>();
    const decision = this.decide((question) => {
      const earlier = answers.get(question);
      if (earlier !== undefined) return earlier;
      const answer = witness.answer(question);
      answers.set(question, answer);
      fork.question = question;
      if (fork.branches[Number(answer)] === undefined) this.forks++;
      fork.branches[Number(answer)] ??= new Fork();
      fork = fork.branches[Number(answer)] as Fork<Decision>;
      return answer;
    });
    fork.decision = decision;
    return decision;
  }
}
