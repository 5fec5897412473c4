import type { Dice } from '../dice/dice.ts';
import { KeyedDice } from '../dice/keyed.ts';
import type { Data } from '../input/data.ts';
import { MODELS, RULE_SYSTEMS, type Section } from '../models/index.ts';
import type { Life, Model } from '../models/model.ts';
import { readSettings } from '../scenario/read-settings.ts';
import type { Settings } from '../scenario/schema.ts';
import type { Measure } from '../tally/measure.ts';
import { InputError } from '../text/problems.ts';
import { list } from '../text/wording.ts';
import { type Happening, World } from '../world/world.ts';

export interface Part {
  section: Section;
  model: Model;
  life: Life;
}

const METRICS_PER_EVENT = 4;

/** A scenario compiled: its world, and a life for each section, ready for one character after another. */
export class Simulation {
  readonly settings: Settings;
  readonly world: World;
  readonly parts: Part[];
  /** Called from one place, so that V8 compiles each once and not again inside every caller. */
  private readonly stages: ((character: number) => void)[];
  private isSolved = false;

  constructor(data: Data, { dice, story }: { dice?: Dice; story?: Happening[] } = {}) {
    const settings = readSettings(data);
    const systems = Object.keys(RULE_SYSTEMS) as Section[];
    if (systems.every((section) => settings[section] === undefined)) {
      throw new InputError([{ path: [], message: `A scenario needs at least one of ${list(systems, 'or')}.` }]);
    }
    this.settings = settings;
    this.world = new World(settings, dice ?? new KeyedDice(settings.seed), story);
    this.parts = (Object.entries(MODELS) as [Section, Model][])
      .filter(([section]) => settings[section] !== undefined)
      .map(([section, model]) => ({ section, model, life: model.prepare(settings[section], this.world) }));
    const lives = this.parts.map(({ life }) => life);
    const { clock, diagnostics } = this.world;
    clock.fixEnd();
    for (const life of lives) life.ready?.();
    clock.seal();
    diagnostics.stopOnErrors();
    this.stages = [
      this.world.begin.bind(this.world),
      ...lives.flatMap((life) => life.begin?.bind(life) ?? []),
      clock.layOut.bind(clock),
      clock.run.bind(clock),
      ...lives.flatMap((life) => life.finish?.bind(life) ?? []),
    ];
  }

  get measures(): Measure[] {
    return this.world.ledger.metrics.map(({ measure }) => measure);
  }

  /** What one character costs, in events. */
  get work(): number {
    return Math.max(1, this.world.clock.eventsPerCharacter);
  }

  /** What one character costs in all. A library's thousands of metrics can outweigh the events. */
  get cost(): number {
    return this.work + this.world.ledger.metrics.length / METRICS_PER_EVENT;
  }

  /** Takes one character through the run, leaving their figures in the ledger's metrics. Characters count from 0. */
  live(character: number): void {
    const { stages } = this;
    for (let at = 0; at < stages.length; at++) stages[at](character);
  }

  /** The exact value of each metric that has one, in the order of `measures`. */
  solve(): (number | undefined)[] {
    if (!this.isSolved) for (const { life } of this.parts) life.solve?.();
    this.isSolved = true;
    return this.world.ledger.metrics.map(({ exact }) => exact);
  }
}
