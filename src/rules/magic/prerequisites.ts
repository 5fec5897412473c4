import { type ChainSpell, LACKING, LearningCosts, type Quota, type Requirement } from './requirements.ts';

/** The steps for one spell's search. A whole library shares a budget, so each of its spells gets fewer. */
const STEPS = { most: 60_000, fewest: 5000, shared: 3_000_000 };

export interface Chain {
  /** Distinct spells, named or not, that the caster must have first. */
  readonly count: number;
  readonly spells: readonly number[];
  /** The search stopped at its bound, so a smaller set may exist. */
  readonly isUpperBound: boolean;
}

/** A stack of things left to do, shared between branches. `from` is where a quota takes up its choice. */
type Goals = { goal: Requirement | { kind: 'learnt'; spell: number }; from: number; rest: Goals } | undefined;

const UNKNOWN = 0;
const LEARNING = 1;
const LEARNT = 2;

/** Finds the smallest set of spells behind a spell. Branches share spells, so it must try them in combination. */
export class Prerequisites {
  readonly learningCosts: LearningCosts;
  private readonly ranked = new Map<Quota, number[]>();
  private readonly status: Uint8Array;
  /** The spells whose status has gone up a step, in order, for undoing. */
  private readonly trail: number[] = [];
  private best = { count: Infinity, spells: [] as number[] };
  private steps = 0;
  private readonly mostColleges: number;

  private readonly mostSteps: number;
  private readonly members = new Map<Quota, Set<number>>();
  private readonly opened = new Map<readonly Requirement[], Requirement[]>();

  /** `searches` is how many spells' chains will be asked for. */
  constructor(
    private readonly spells: readonly ChainSpell[],
    searches = 1,
  ) {
    this.mostSteps = Math.max(STEPS.fewest, Math.min(STEPS.most, STEPS.shared / searches));
    this.learningCosts = new LearningCosts(spells);
    this.status = new Uint8Array(spells.length);
    this.mostColleges = spells.reduce((most, { colleges }) => Math.max(most, colleges.length), 1);
  }

  /** The spell must be one that can be learnt: see `LearningCosts`. */
  chainOf(spell: number): Chain {
    this.best = { count: Infinity, spells: [] };
    this.steps = 0;
    this.branch({ goal: { kind: 'spell', spell }, from: 0, rest: undefined }, -1);
    return { ...this.best, isUpperBound: this.steps > this.mostSteps };
  }

  private branch(goals: Goals, count: number): void {
    const mark = this.trail.length;
    if (this.best.count === Infinity || this.steps <= this.mostSteps) this.pursue(goals, count);
    for (const spell of this.trail.splice(mark)) this.status[spell]--;
  }

  private pursue(start: Goals, countSoFar: number): void {
    let goals = start;
    let count = countSoFar;
    while (goals !== undefined && count < this.best.count) {
      const { goal, from, rest } = goals;
      goals = rest;
      this.steps++;
      if (goal.kind === 'learnt') this.raise(goal.spell);
      else if (goal.kind === 'spell') {
        if (this.status[goal.spell] === LEARNING) return;
        if (this.status[goal.spell] === LEARNT) continue;
        const { requires, unnamed } = this.spells[goal.spell];
        this.raise(goal.spell);
        count += 1 + unnamed;
        goals = push(requires, push({ kind: 'learnt', spell: goal.spell }, rest));
      } else if (goal.kind === 'all') {
        // Named spells come first: they are certain, and often settle the choices that follow.
        const isCertain = (part: Requirement) => Number(part.kind === 'spell');
        for (const part of goal.parts.toSorted((a, b) => isCertain(a) - isCertain(b))) goals = push(part, goals);
      } else if (goal.kind === 'any') {
        if (goal.parts.some((part) => this.isMet(part))) continue;
        for (const part of this.openTo(goal.parts)) this.branch(push(part, rest), count);
        return;
      } else if ('among' in goal && !this.isMet(goal)) {
        this.fillQuota(goal, from, rest, count);
        return;
      }
    }
    if (count < this.best.count) this.best = { count, spells: [...new Set(this.trail)].slice(1) };
  }

  private fillQuota(quota: Quota, from: number, rest: Goals, count: number): void {
    const candidates = this.candidatesFor(quota);
    const counted = this.countedToward(quota);
    const fewestMore = Math.ceil((quota.count - counted.size) / (quota.kind === 'spells' ? 1 : this.mostColleges));
    for (let at = from; at < candidates.length && count + fewestMore < this.best.count; at++) {
      const spell = candidates[at];
      if (++this.steps > this.mostSteps && this.best.count < Infinity) return;
      if (this.status[spell] !== UNKNOWN) continue;
      if (quota.kind === 'colleges' && this.spells[spell].colleges.every((college) => counted.has(college))) continue;
      this.branch(push({ kind: 'spell', spell }, { goal: quota, from: at + 1, rest }), count);
    }
  }

  private candidatesFor(quota: Quota): number[] {
    if (!this.ranked.has(quota)) {
      const all = this.learningCosts.candidates(quota);
      const open = all.filter((spell) => this.learningCosts.costs[spell] < LACKING);
      this.ranked.set(quota, this.learningCosts.of(quota) < LACKING ? open : all);
    }
    return this.ranked.get(quota) as number[];
  }

  /** The alternatives that this caster has the advantages for, or else all of them, since advantages count nothing. */
  private openTo(parts: readonly Requirement[]): Requirement[] {
    const known = this.opened.get(parts);
    if (known) return known;
    const costed = parts.map((part) => ({ part, cost: this.learningCosts.of(part) })).sort((a, b) => a.cost - b.cost);
    const ceiling = costed[0]?.cost < LACKING ? LACKING : Infinity;
    const open = costed.filter(({ cost }) => cost < ceiling).map(({ part }) => part);
    this.opened.set(parts, open);
    return open;
  }

  private isMet(requirement: Requirement): boolean {
    if (requirement.kind === 'spell') return this.status[requirement.spell] === LEARNT;
    if (requirement.kind === 'advantage') return requirement.isHeld;
    return 'among' in requirement && this.countedToward(requirement).size >= requirement.count;
  }

  private countedToward(quota: Quota): Set<string | number> {
    const among = this.members.get(quota) ?? new Set(quota.among);
    this.members.set(quota, among);
    const counted = new Set<string | number>();
    for (const spell of this.trail) {
      if (this.status[spell] !== LEARNT || !among.has(spell)) continue;
      if (quota.kind === 'spells') counted.add(spell);
      else for (const college of this.spells[spell].colleges) counted.add(college);
    }
    this.steps += this.trail.length >> 2;
    return counted;
  }

  private raise(spell: number): void {
    this.status[spell]++;
    this.trail.push(spell);
  }
}

const push = (goal: NonNullable<Goals>['goal'], rest: Goals): Goals => ({ goal, from: 0, rest });
