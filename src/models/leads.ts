import type { Overrides } from '../input/data.ts';

/** A change that might matter. The audit runs it to find out; nothing here is a finding yet. */
export interface Lead {
  /** The change as the subject of a sentence: "taking ash and bloom together". */
  change: string;
  set: Overrides;
  /** The metrics on which it might tell. */
  metrics: string[];
}

/** A change that should leave something else as good as it was. */
export interface Trade extends Lead {
  /** What the character must still get, or not pay more of. */
  keeps: string[];
}

/** A choice, and a rival that might beat it on every count. */
export interface Rivalry {
  choice: string;
  rival: string;
  withChoice: Overrides;
  withRival: Overrides;
  counts: string[];
}

/** A setting to step through, looking for one step that matters far more than the others. */
export interface Dial {
  path: string;
  label: string;
  /** Neighbouring values, each a small step apart. */
  steps: [from: string | number, to: string | number][];
  metrics: string[];
  /** What a step means in the game's own terms, if the metric does not say it all. */
  aside?(from: string | number, to: string | number): string;
}

/** Something that could become scarce. */
export interface Scarcity {
  name: string;
  /** Items or traits, as a shortage would name them. */
  items: string[];
  /** What else must be set for the lack to be felt, such as an empty kit. */
  without?: Overrides;
}

/** A section's dependence on the market. */
export interface Supplies {
  candidates: Scarcity[];
  /** Metrics that rise with the lack, and the metric of each spell or formula that it could stop. */
  metrics: string[];
  victims: Record<string, string>;
  /** Plain facts about lists, each with the metric that bears it out. */
  oddities?: (Lead & { isAboutBase?: boolean })[];
}

/** Where a section suggests that an audit should look. */
export interface Leads {
  dials?: Dial[];
  dodges?: Trade[];
  innocents?: Lead[];
  rivalries?: Rivalry[];
  supplies?: Supplies;
}
