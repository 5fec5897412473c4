import type * as z from 'zod';
import type { Spread } from '../../dice/spread.ts';
import { fields, listOf, named } from '../../input/containers.ts';
import {
  ceiling,
  chance,
  choice,
  flag,
  name,
  number,
  readSpread,
  spread,
  text,
  timeSpread,
  whole,
} from '../../input/leaves.ts';
import { InputError } from '../../text/problems.ts';
import { DAY, WEEK } from '../../text/times.ts';
import { timingFields } from '../../world/timing.ts';

const component = (about: string) => name({ about });
const components = (about: string, least = 0) => listOf(component('A component.'), { about }, least);
const counted = (about: string) => listOf(component('A component.'), { about, canRepeat: true }, 1);
const formulaName = (about: string) => name({ about, refersTo: ['brewing.formulas'] });
const spiritCost = (about: string) => spread({ about, origin: 'stated', min: 0, slider: [0, 6, 1] });
const ruling = (about: string) => flag({ about, origin: 'ruling' }).prefault(false);

const extra = fields(
  {
    item: component('The extra.'),
    side_effect: text({ about: 'The name of a side effect that it brings.' }).optional(),
    chance: chance({ about: 'The chance of the side effect at each use.' }).prefault(1),
    spirit: spread({ about: 'The Spirit that the side effect costs.', min: 0 }).prefault(0),
  },
  { about: 'Something that dilutes the formula.', shorthand: 'item' },
);

const formula = fields(
  {
    principle: choice(['white', 'yellow', 'red', 'black'], {
      about: "The potion's principle, which fixes its base.",
    }).optional(),
    base: component("An intoxicating liquid of the principle's colour.").optional(),
    natural: component('The natural ingredient.').optional(),
    unnatural: component('The made ingredient.').optional(),
    preternatural: component('The preternatural ingredient.').optional(),
    reagent: choice(['salt', 'potash', 'sulphur', 'mercury'], {
      about: 'The reagent, which sets potency and changes the roll.',
    }).optional(),
    extras: listOf(extra, { about: 'What dilutes the formula.', namedBy: 'item' }).prefault([]),
    components: counted('For a plain formula, such as gunpowder: all that it takes.').optional(),
    rarity: whole({
      about: 'How hard its components are to find. The odds that this gives are assumed.',
      min: 1,
      max: 10,
      slider: [1, 10, 1],
    }).prefault(1),
    steep: timeSpread({
      about: 'The time before a batch is ready. Dice are rolled for each batch.',
      slider: [0, 4 * WEEK, DAY],
    }).prefault(0),
    doses: whole({ about: 'Doses per set of components.', min: 1, slider: [1, 20, 1] }).prefault(1),
    addictive: name({
      about: 'Each use that takes effect is a dose of this substance.',
      refersTo: ['dosing.substances'],
    }).optional(),
  },
  { about: 'A potion, or a plain formula.' },
);

/** Set for the section, and for any entry that differs. */
const habits = {
  precautions: chance({ about: 'Whether, or how often, the brewer fasts and prays first.' }),
  tools: flag({ about: 'Without tools, every batch is blocked.' }),
  strategy: choice(['exact', 'substitute', 'improvise', 'research'], {
    about: 'What the brewer does when choosing a version.',
  }),
  codify: flag({ about: 'Whether a minor deviation that passes is written down.' }),
  goal: choice(['fewest components', 'cheapest'], { about: 'What research aims for.' }),
};

const entry = fields(
  {
    brew: formulaName('The formula to brew.').optional(),
    use: formulaName('The formula of which to use a dose. Its batches are then shelved until wanted.').optional(),
    sets: whole({ about: 'Sets of components in each batch.', min: 1, slider: [1, 10, 1] }).prefault(1),
    ...timingFields,
    precautions: habits.precautions.optional(),
    tools: habits.tools.optional(),
    strategy: habits.strategy.optional(),
    codify: habits.codify.optional(),
    goal: habits.goal.optional(),
  },
  { about: 'Batches to brew, or doses to use.', shorthand: 'brew' },
);

const reagent = (roll: number, potency: number) =>
  fields(
    {
      roll: whole({
        about: 'What the reagent adds to the roll.',
        origin: 'stated',
        slider: [-8, 8, 1],
        isFavourite: roll !== 0,
      }).prefault(roll),
      potency: number({
        about: 'How strong it makes a potion.',
        origin: 'assumed',
        min: 0,
        slider: [0, 4, 0.25],
        isFavourite: roll !== 0,
        otherReadings: roll === 0 ? [] : [potency * 0.75, potency * 1.5],
      }).prefault(potency),
    },
    { about: "A reagent's figures." },
  ).prefault({});

/** The highest total leaves a dose to be used again, so a die that nearly always shows it would never empty a bottle. */
const MOST_CHANCE_OF_HIGHEST = 0.9;

function readDie(value: unknown): Spread {
  const die = readSpread(value);
  if (die.isFixed) throw new InputError(`"${die.text}" always comes to ${die.lowest}. Write dice, such as d20 or 3d6.`);
  if (die.chances[die.chances.length - 1] > MOST_CHANCE_OF_HIGHEST)
    throw new InputError('Its highest total is a natural, and must not come up more than nine times in ten.');
  return die;
}

const rules = fields(
  {
    die: spread(
      { about: 'What is rolled for a use. Its lowest and highest totals are the naturals.', origin: 'stated' },
      readDie,
    ).prefault('d20'),
    blasphemy_cost: spiritCost('Spirit lost for a batch without precautions.').prefault(1),
    minor_corruption: spiritCost('Spirit lost on a failed roll.').prefault(1),
    major_corruption: spiritCost('Spirit lost on a natural 1.').prefault('1d4'),
    int_target: whole({
      about: 'The total at which a roll passes. The source gives none.',
      label: 'target number',
      origin: 'assumed',
      slider: [5, 25, 1],
      isFavourite: true,
      otherReadings: [10, 20],
    }).prefault(15),
    deviation_side_effects: ruling('Minor deviations also risk corruption, and survive a natural 20.'),
    naturals_decide: ruling('A natural 20 always passes, and a natural 1 always fails.'),
    corruption_stacks: ruling('A failed natural 1 costs both corruptions.'),
    max_substitutions: ceiling({
      about: 'More substitutions than this at once are a major deviation.',
      origin: 'ruling',
      slider: [0, 5, 1],
      otherReadings: [1],
    }).prefault('no limit'),
    reagents: fields(
      { salt: reagent(0, 1), sulphur: reagent(3, 0.5), mercury: reagent(-3, 2) },
      { about: 'The reagents. Potash is as salt.' },
    ).prefault({}),
  },
  { about: 'The constants and rulings of potions.' },
);

const moreBases = components('More bases of this principle.').prefault([]);

export const brewingSchema = fields(
  {
    int: spread({
      about: "The brewer's INT modifier.",
      label: 'INT',
      origin: 'assumed',
      slider: [-3, 8, 1],
      isFavourite: true,
    }).prefault(0),
    spirit: spread({
      about: 'Spirit at the start. Brewing stops once it is gone.',
      min: 0,
      slider: [1, 50, 1],
    }).optional(),
    precautions: habits.precautions.prefault(true),
    tools: habits.tools.prefault(true),
    strategy: habits.strategy.prefault('substitute'),
    codify: habits.codify.prefault(true),
    goal: habits.goal.prefault('fewest components'),
    bases: fields(
      { white: moreBases, yellow: moreBases, red: moreBases, black: moreBases },
      { about: 'Bases of your own, by principle.' },
    ).prefault({}),
    formulas: named(formula, { about: 'The formulas, by name.' }),
    substitutions: listOf(
      fields(
        { replace: components('What can be left out…', 1), with: counted('…if all of this goes in.') },
        { about: 'A swap that is only a minor deviation.' },
      ),
      { about: 'The substitutions that work.' },
    ).prefault([]),
    pantry: named(whole({ about: 'How many to keep.', min: 0, slider: [0, 20, 1] }), {
      about: 'Components kept in store. The pantry starts full, and is topped up at each scheduled brew.',
    }).prefault({}),
    schedule: listOf(entry, { about: 'When to brew, and when to use.', namedBy: 'id' }).prefault([]),
    rules: rules.prefault({}),
  },
  { about: 'Brewing and using potions.' },
);

export type BrewingSettings = z.output<typeof brewingSchema>;
export type FormulaSettings = BrewingSettings['formulas'][string];
export type ExtraSettings = FormulaSettings['extras'][number];
export type Approach = Pick<BrewingSettings, keyof typeof habits>;
