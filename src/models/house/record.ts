import type { Script } from '../../language/checking/program.ts';
import type { Ledger } from '../../tally/ledger.ts';
import type { Metric } from '../../tally/metric.ts';
import { type Column, columnsOf } from './columns.ts';
import type { HouseProgram, Track } from './program.ts';

const MOST_HEADLINES = 4;

export interface Named {
  /** The designer's name, as it stands in a sentence. */
  readonly title: string;
  readonly metric: Metric;
}

export const spoken = (name: string): string => name.replaceAll('_', ' ');

/** What is counted about house rules. */
export class HouseRecord {
  readonly outcomes: (Named & { readonly slot: number })[];
  readonly columns: (Named & Column & { readonly track: Track })[];
  readonly runs: (Named & { readonly rule: Script })[];
  /** How often each branch and band is taken, by its index. */
  readonly reached: Float64Array;

  /** Outcomes say what the designer wants to know. So do tracks with a `worse`. With neither, any track or else a rule does. */
  constructor({ outcomes, tracks, rules, arms }: HouseProgram, ledger: Ledger) {
    const isUndirected = outcomes.length === 0 && tracks.every(({ worse }) => worse === undefined);
    let headlines = 0;
    const isHeadline = (isChief: boolean) => isChief && headlines++ < MOST_HEADLINES;
    this.outcomes = outcomes.map(({ variable: { name, slot }, formula: { isTest } }) => {
      const title = spoken(name);
      const details = isTest ? ({ unit: 'share' } as const) : { isSigned: true };
      const label = isTest ? `chance of "${title}"` : title;
      return {
        title,
        slot,
        metric: ledger.metric(`house.${name}`, label, { ...details, isHeadline: isHeadline(true) }),
      };
    });
    this.columns = tracks.flatMap((track) =>
      columnsOf(track.variable).map((column) => {
        const { name, min } = track.variable;
        const title = spoken(name) + (column.of ? ` (${column.of})` : '');
        const metric = ledger.metric(`house.${name}${column.of ? `.${column.of}` : ''}`, `final ${title}`, {
          worse: track.worse,
          isSigned: !(min?.kind === 'number' && min.value >= 0),
          isHeadline: isHeadline(isUndirected || track.worse !== undefined),
        });
        return { ...column, title, metric, track };
      }),
    );
    const hasOthers = headlines > 0;
    this.runs = rules.map((rule) => {
      const title = spoken(rule.name);
      const details = { isHeadline: isHeadline(!hasOthers) };
      return { title, rule, metric: ledger.metric(`house.times.${rule.name}`, `runs of ${title}`, details) };
    });
    this.reached = ledger.counter(arms.length);
  }
}
