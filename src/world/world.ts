import type { Dice } from '../dice/dice.ts';
import { Ledger } from '../tally/ledger.ts';
import { Belongings } from './belongings.ts';
import { Clock } from './clock.ts';
import { Diagnostics } from './diagnostics.ts';
import { IngredientLists, type ListSettings } from './ingredient-lists.ts';
import { Links } from './links.ts';
import { Market } from './market/market.ts';
import { type MarketSettings, marketSchema } from './market/schema.ts';
import { Purse } from './purse.ts';

/** One line of a character's story. */
export interface Happening {
  /** Seconds since the start. */
  time: number;
  section: string;
  text: string;
}

export type Tell = (time: number, text: string) => void;

export interface WorldSettings extends ListSettings {
  duration?: number;
  market?: MarketSettings;
  observed?: Record<string, unknown>;
}

/** What the models share. It serves one character after another. */
export class World {
  readonly diagnostics = new Diagnostics();
  readonly ledger: Ledger;
  readonly clock: Clock;
  readonly lists: IngredientLists;
  readonly market: Market;
  readonly purse: Purse;
  readonly belongings: Belongings;
  readonly links = new Links();

  /** With a `story`, models write down what happens. They do the same things either way. */
  constructor(
    settings: WorldSettings,
    readonly dice: Dice,
    private readonly story?: Happening[],
  ) {
    const market = settings.market ?? marketSchema.parse({});
    this.ledger = new Ledger(dice, Object.keys(settings.observed ?? {}));
    this.clock = new Clock(settings.duration, dice, this.diagnostics, (section) => this.teller(section));
    this.lists = new IngredientLists(settings, this.diagnostics);
    this.market = new Market(market, this.lists, dice);
    this.purse = new Purse(market.purse !== undefined || market.income !== undefined, this.ledger, this.clock);
    this.belongings = new Belongings(this.ledger, this.clock);
  }

  begin(character: number): void {
    this.dice.passTo(character);
    this.ledger.beginCharacter();
    this.belongings.begin();
  }

  /** A way to add to the story, if anyone is listening. */
  teller(section: string): Tell | undefined {
    const { story } = this;
    return story && ((time, text) => void story.push({ time, section, text }));
  }
}
