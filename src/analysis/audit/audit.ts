import { differencesOf, type Engine, metricsOf } from '../../engine/engine.ts';
import { simulationsFor } from '../../engine/job.ts';
import type { Overrides } from '../../input/data.ts';
import { withOverrides } from '../../scenario/overrides.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { Estimate, Estimates } from '../../tally/estimate.ts';
import type { Measure } from '../../tally/measure.ts';
import { clamp, sum, tidy } from '../../text/numbers.ts';
import { bare, compile, type Header, headerNamingAssumed } from '../header.ts';
import { isDetectable } from '../verdict.ts';
import { bottleneck } from './bottleneck.ts';
import { cliff } from './cliff.ts';
import { dominated } from './dominated.ts';
import { exploit } from './exploit.ts';
import { figureOf, Probe } from './probe.ts';
import { findRemedy, isClosed } from './remedy.ts';
import { ruling } from './ruling.ts';
import type { Kind, Search, Suspicion } from './search.ts';
import { trap } from './trap.ts';

const SEARCHES = [cliff, exploit, trap, dominated, bottleneck, ruling];
const REMEDY_TRIES = 30;
const MOST_REMEDIES = 4;
/** The events that confirming may cost. */
const CONFIRMING = 6_000_000;

export interface Finding {
  kind: Kind;
  summary: string;
  /** Running the scenario with `set` turns `metric` from `before` into `after`. */
  metric: string;
  set: Overrides;
  before: number;
  after: number;
  /** From 0 to 1: points of a share, or the part of a count that changes. */
  size: number;
  /** The things compared. For a cliff, neither need be the scenario as written. */
  sides: { label: string; set: Overrides; estimate: Estimate }[];
  /** The smallest change to one setting that does away with the flaw, if one was found. */
  remedy?: Overrides;
}

export interface AuditResult extends Header {
  /** Most important first. */
  findings: Finding[];
  measures: Measure[];
  searched: { kind: Kind; looks_for: string; tries: number; was_cut_short: boolean }[];
}

type Case = Suspicion & { search: Search; remedy?: Overrides };

export async function audit(scenario: Scenario, engine: Engine): Promise<AuditResult> {
  const header = headerNamingAssumed(scenario);
  const probe = new Probe(scenario, engine.quiet);
  engine.refuseIfTooMuch(probe.characters * compile(scenario).work * sum(SEARCHES.map(({ tries }) => tries)));
  const searched: AuditResult['searched'] = [];
  const cases: Case[] = [];
  for (const search of SEARCHES) {
    probe.begin(search.tries);
    const found = (await search.find(probe)).sort((a, b) => b.size - a.size).slice(0, search.most);
    cases.push(...found.map((suspicion) => ({ ...suspicion, search })));
    searched.push({
      kind: search.kind,
      looks_for: search.looksFor,
      tries: probe.asked.size,
      was_cut_short: probe.wasCutShort,
    });
  }
  cases.sort((a, b) => b.size * b.search.gravity - a.size * a.search.gravity);
  for (const one of cases.filter(({ search }) => search.isTunable).slice(0, MOST_REMEDIES)) {
    probe.begin(REMEDY_TRIES);
    one.remedy = await findRemedy(probe, one, one.search === exploit);
  }

  const { characters, read, isReal } = await confirm(scenario, cases, engine);
  const findings = cases.flatMap((one) => findingOf(one, probe, read, isReal) ?? []);
  const gravityOf = ({ kind, size }: Finding) =>
    size * (SEARCHES.find((search) => search.kind === kind) as Search).gravity;
  return {
    ...header,
    characters,
    findings: findings.sort((a, b) => gravityOf(b) - gravityOf(a)),
    measures: [...new Set(findings.map(({ metric }) => probe.measure(metric)))],
    searched,
  };
}

const sidesOf = ({ from, to, opposite }: Case) => (opposite ? [from, to, opposite] : [from, to]);
const withRemedy = ({ remedy, from, to }: Case) => (remedy ? [from, to].map(({ set }) => ({ ...remedy, ...set })) : []);

/** Runs every side of every case on the scenario's own dice, which the search never saw. */
async function confirm(scenario: Scenario, cases: Case[], engine: Engine) {
  const sets = [{}, ...cases.flatMap((one) => [...sidesOf(one).map(({ set }) => set), ...withRemedy(one)])];
  const keys = [...new Set(sets.map((set) => JSON.stringify(set)))];
  const scenarios = keys.map((key) => withOverrides(bare(scenario.data), JSON.parse(key)));
  const simulations = simulationsFor(scenarios.map((data) => JSON.stringify(data)));
  const affordable = Math.floor(CONFIRMING / sum(simulations.map(({ cost }) => cost)) / 500) * 500;
  const characters = clamp(
    affordable,
    Math.min(500, simulations[0].settings.characters),
    simulations[0].settings.characters,
  );
  const totals = await engine.run(scenarios, characters, undefined, true);
  const indexOf = (set: Overrides) => keys.indexOf(JSON.stringify(set));
  const read = (set: Overrides) => metricsOf(simulations[indexOf(set)], totals, indexOf(set));
  const isReal = (set: Overrides, metric: string) =>
    indexOf(set) > 0 && isDetectable(differencesOf(simulations, totals, indexOf(set))[metric]);
  return { characters, read, isReal };
}

function findingOf(
  one: Case,
  probe: Probe,
  read: (set: Overrides) => Estimates,
  isReal: (set: Overrides, metric: string) => boolean,
): Finding | undefined {
  const { stake, from, to, least, search, remedy } = one;
  const { metric } = stake;
  const { size } = probe.effect(stake, read(from.set), read(to.set));
  const before = figureOf(read({}), metric);
  const gapOf = (set: Overrides) => Math.abs(figureOf(read(set), metric) - before);
  // Of the two sides, the flags give the one that the scenario does not already show.
  const { set } = gapOf(from.set) > gapOf(to.set) ? from : to;
  const summary = one.tell(read(from.set), read(to.set));
  if (summary === undefined || size < least || (least > 0 && !isReal(set, metric))) return undefined;
  const [cured, alsoCured] = withRemedy(one).map(read);
  return {
    kind: search.kind,
    summary,
    metric,
    set,
    before,
    after: figureOf(read(set), metric),
    size: tidy(least > 0 ? size : one.size),
    sides: sidesOf(one).map((side) => ({ ...side, estimate: read(side.set)[metric] })),
    remedy: remedy && isClosed(probe.effect(stake, cured, alsoCured), search === exploit) ? remedy : undefined,
  };
}
