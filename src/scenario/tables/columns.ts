import type { Columns } from './csv.ts';

const WHO = ['name', 'character', 'player', 'member'];

/** The columns of each kind of table. */
export const TABLES = {
  substances: {
    headings: {
      name: ['substance', 'drug'],
      level: [],
      force: [],
      cure_after: ['cure'],
      craving: [],
      fatigue_loss: [],
      energy_loss: [],
      skill_loss: [],
    },
    required: [['name'], ['level'], ['force']],
  },
  party: {
    headings: {
      who: WHO,
      fatigue: ['fp'],
      addicted_to: ['addictions'],
      addicted_before: ['former addictions'],
      int: [],
      spirit: [],
      skill: [],
      energy: [],
      alchemy: [],
    },
    required: [['who'], ['fatigue', 'int', 'spirit', 'skill', 'energy', 'alchemy', 'addicted_to', 'addicted_before']],
  },
  history: {
    headings: {
      substance: ['take', 'drug', 'took', 'taken'],
      date: ['when', 'day'],
      ago: [],
      days_ago: [],
      time: [],
      who: WHO,
      level: [],
      force: [],
      fatigue: ['fp'],
    },
    required: [['substance'], ['date', 'ago', 'days_ago']],
  },
  prices: {
    headings: { item: ['name', 'ingredient', 'trait'], price: ['cost'], weight: [], supply: [], stock: [] },
    required: [['item'], ['price', 'weight', 'supply', 'stock']],
  },
} satisfies Record<string, Columns>;

export const WORD_COLUMNS = ['name', 'who', 'item', 'substance', 'date', 'time', 'addicted_to', 'addicted_before'];

/** The setting that each column of a party sets. */
export const ATTRIBUTES: Record<string, string> = {
  fatigue: 'dosing.fatigue',
  addicted_to: 'dosing.addicted_to',
  addicted_before: 'dosing.addicted_before',
  int: 'brewing.int',
  spirit: 'brewing.spirit',
  skill: 'casting.skill',
  energy: 'casting.energy',
  alchemy: 'elixirs.skill',
};
