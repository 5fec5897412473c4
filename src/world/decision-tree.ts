import { charge } from '../text/budget.ts';

/** A yes-or-no question about the present state of things. */
export interface Question<Given = void> {
  holds(given: Given): boolean;
}

/** A question, with a branch for each answer; or a leaf, with a decision once one has been reached there. */
class Fork<Decision, Given> {
  question: Question<Given> | undefined = undefined;
  decision: Decision | undefined = undefined;
  yes: Fork<Decision, Given> = this;
  no: Fork<Decision, Given> = this;
}

class Opener<Given> {
  constructor(
    readonly question: Question<Given>,
    readonly next: Opener<Given> | undefined,
  ) {}
}

const MOST_QUESTIONS = 50_000;
const MOST_OPENERS = 8;
/** In events: reaching a decision the slow way, and each question that it asks. */
const COST = { decision: 60, question: 5 };

/**
 * Remembers a slow decision by the questions that it asked and the answers that it got. The rule
 * stays a plain function; after the first time, the same situation costs only its questions.
 */
export class DecisionTree<Decision extends object, Given = void> {
  private readonly openers: readonly Question<Given>[];
  /** The same again as a chain, last first, which is quicker to go through. */
  private readonly lastOpener: Opener<Given> | undefined;
  /** One for each set of answers to the openers, with the first answer as the lowest bit. */
  private readonly roots: Fork<Decision, Given>[] = [];
  private questions = 0;

  /**
   * `decide` must depend on nothing but the answers, and use one object for each question. `openers` are
   * questions that it always asks: putting them all at once is quicker than branching on each.
   */
  constructor(
    private readonly decide: (ask: (question: Question<Given>) => boolean) => Decision,
    openers: readonly Question<Given>[] = [],
  ) {
    this.openers = openers.slice(0, MOST_OPENERS);
    this.lastOpener = this.openers.reduce<Opener<Given> | undefined>((next, one) => new Opener(one, next), undefined);
    this.forget();
  }

  consult(given: Given): Decision {
    let opening = 0;
    for (let opener = this.lastOpener; opener !== undefined; opener = opener.next)
      opening = (opening << 1) | Number(opener.question.holds(given));
    let fork = this.roots[opening];
    while (fork.question !== undefined) fork = fork.question.holds(given) ? fork.yes : fork.no;
    return fork.decision !== undefined ? fork.decision : this.learn(given, opening);
  }

  private forget(): void {
    for (let opening = 0; opening < 2 ** this.openers.length; opening++) this.roots[opening] = new Fork();
    this.questions = 0;
  }

  private learn(given: Given, opening: number): Decision {
    charge(COST.decision);
    if (this.questions > MOST_QUESTIONS) this.forget();
    let fork = this.roots[opening];
    const answers = new Map(this.openers.map((question, at) => [question, ((opening >> at) & 1) === 1]));
    const decision = this.decide((question) => {
      charge(COST.question);
      const earlier = answers.get(question);
      if (earlier !== undefined) return earlier;
      if (fork.question === undefined) {
        fork.question = question;
        fork.yes = new Fork();
        fork.no = new Fork();
        this.questions++;
      }
      const answer = question.holds(given);
      answers.set(question, answer);
      fork = answer ? fork.yes : fork.no;
      return answer;
    });
    fork.decision = decision;
    return decision;
  }
}
