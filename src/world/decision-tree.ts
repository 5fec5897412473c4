/** A yes-or-no question about the present state of things. */
export interface Question {
  holds(): boolean;
}

class Fork<Decision> {
  /** Undefined at a leaf. */
  question: Question | undefined = undefined;
  yes: Fork<Decision> | undefined = undefined;
  no: Fork<Decision> | undefined = undefined;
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

  /** `decide` must depend on nothing but the answers, and use one object for each question. */
  constructor(private readonly decide: (ask: (question: Question) => boolean) => Decision) {}

  consult(): Decision {
    for (let fork: Fork<Decision> | undefined = this.root; fork !== undefined; ) {
      const question: Question | undefined = fork.question;
      if (question === undefined) return fork.decision ?? this.learn();
      fork = question.holds() ? fork.yes : fork.no;
    }
    return this.learn();
  }

  private learn(): Decision {
    if (this.forks > MOST_FORKS) {
      this.root = new Fork();
      this.forks = 0;
    }
    let fork = this.root;
    const answers = new Map<Question, boolean>();
    const decision = this.decide((question) => {
      const earlier = answers.get(question);
      if (earlier !== undefined) return earlier;
      const answer = question.holds();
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
