import { didYouMean, fold } from '../../text/names.ts';
import { InputError, type Problem } from '../../text/problems.ts';
import { ATTRIBUTES } from './columns.ts';
import { Cell, type Row } from './csv.ts';

function fault(row: Row, message: string, cell = Object.values(row)[0]): InputError {
  return new InputError([{ message, place: cell?.place }]);
}

export function byName(rows: Row[], column: string): Record<string, Row> {
  const named = new Map<string, [string, Row]>();
  for (const row of rows) {
    const { [column]: name, ...rest } = row;
    if (name === undefined) throw fault(row, `This row has no "${column}".`);
    if (named.has(fold(name.text))) throw fault(row, `"${name.text}" has two rows.`, name);
    named.set(fold(name.text), [name.text, rest]);
  }
  return Object.fromEntries(named.values());
}

const namesIn = ({ text, place }: Cell): Cell[] => text.split(/[+;,]/).map((name) => new Cell(name.trim(), place));

/** Gaps that have a meaning, which may not be the one intended. */
export function doubtsAbout(party: Row[], history: Row[]): Problem[] {
  const attributes = Object.keys(ATTRIBUTES).filter(
    (column) => !column.startsWith('addicted') && party.some((row) => row[column]),
  );
  const blanks = party.flatMap(({ who, ...row }) =>
    attributes
      .filter((column) => !row[column])
      .map((column) => ({
        message: `${who?.text} has no ${column} here, so takes the base character's.`,
        place: who?.place,
      })),
  );
  const isShared = party.length > 1 && history.length > 0 && !history[0].who;
  return [
    ...blanks,
    ...(isShared
      ? [
          {
            message: 'The log does not say who took these doses, so all of the party did.',
            place: history[0].substance?.place,
          },
        ]
      : []),
  ];
}

/** Each member is a variant. The base, unless the scenario says otherwise, is a member picked at random. */
export function fromParty(members: Record<string, Row>, hasSection: (section: string) => boolean) {
  const setsOf = (row: Row) =>
    (Object.entries(row) as [string, Cell][])
      .filter(([column]) => hasSection(ATTRIBUTES[column].split('.')[0]))
      .map(([column, cell]) => [
        ATTRIBUTES[column],
        column.startsWith('addicted') ? namesIn(cell).filter(({ text }) => !/^(none|-)$/i.test(text)) : cell,
      ]);
  const variants = Object.fromEntries(
    Object.entries(members).map(([name, row]) => [name, Object.fromEntries(setsOf(row))]),
  );
  return { ...baseFatigue(hasSection('dosing') ? Object.values(members) : []), variants };
}

function baseFatigue(rows: Row[]) {
  const cells = rows.flatMap(({ fatigue }) => fatigue ?? []);
  if (cells.length === 0) return {};
  const weights = new Map<string, number>();
  for (const { text } of cells) weights.set(text, (weights.get(text) ?? 0) + 1);
  const isSpread = weights.size > 1 && cells.every(({ text }) => /^\d+$/.test(text));
  return { dosing: { fatigue: isSpread ? new Cell(Object.fromEntries(weights), cells[0].place) : cells[0] } };
}

/** A log can stand alone, so its rows may also give a substance's figures and a character's fatigue. */
export function fromHistory(rows: Row[], agoOf: (row: Row) => Cell | undefined, party: string[] | undefined) {
  if (rows.length === 0) return {};
  const substances = new Map<string, [string, Row]>();
  const people = new Map<string, { name?: string; fatigue?: Cell; history: unknown[] }>();
  for (const row of rows) {
    const { substance, who, level, force, fatigue } = row;
    const ago = agoOf(row);
    if (!substance || !ago) throw fault(row, `This row has no ${substance ? 'date' : 'substance'}.`);
    const member = who && party?.find((name) => fold(name) === fold(who.text));
    if (who && party && member === undefined)
      throw fault(row, `"${who.text}" is not in the party.${didYouMean(who.text, party)}`, who);
    const known = substances.get(fold(substance.text))?.[1];
    if (known && level && force && (known.level?.text !== level.text || known.force?.text !== force.text))
      throw fault(row, `An earlier row gives ${substance.text} another level or force.`, level);
    if (!known && level && force) substances.set(fold(substance.text), [substance.text, { level, force }]);
    const person = people.get(fold(who?.text ?? '')) ?? { name: member ?? who?.text, history: [] };
    people.set(fold(who?.text ?? ''), person);
    person.fatigue = fatigue ?? person.fatigue;
    person.history.push({ take: substance.text.split('+').map((name) => new Cell(name.trim(), substance.place)), ago });
  }
  const nameless = rows.find(({ who }) => !who);
  if (nameless && people.size > 1) throw fault(nameless, 'This row does not say who took the dose.');
  const named = [...people.values()].filter(({ name }) => name !== undefined);
  return {
    dosing: {
      ...baseFatigue([...people.values()].map(({ fatigue }) => ({ fatigue }))).dosing,
      substances: Object.fromEntries(substances.values()),
      history: people.get('')?.history,
    },
    variants: Object.fromEntries(
      named.map(({ name, fatigue, history }) => [name, { 'dosing.fatigue': fatigue, 'dosing.history': history }]),
    ),
  };
}
