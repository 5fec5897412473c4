import { plainValue, valueAt } from '../../input/data.ts';
import { parseDate } from '../../text/dates.ts';
import { LIMITS } from '../../text/limits.ts';
import { isSlipFor } from '../../text/names.ts';
import { type Place, type Problem, readAt } from '../../text/problems.ts';
import type { Files, Imported } from '../imports.ts';
import { stack } from '../merge.ts';
import { parse } from '../normalise.ts';
import { keyForm, type Layer, placesAt } from '../places.ts';
import { within } from '../scenario.ts';
import { agoReader } from './ago.ts';
import { TABLES, WORD_COLUMNS } from './columns.ts';
import { Cell, type Row, readCsv } from './csv.ts';
import { decimalReader } from './decimals.ts';
import { byName, doubtsAbout, fromHistory, fromParty } from './rows.ts';
import { type TableSettings, tablesSchema } from './schema.ts';

/** Turns the tables that a scenario names into parts of a scenario. */
export function importTables(own: Layer, files: Files): Imported | undefined {
  const typed = valueAt(own.data, ['tables']);
  if (typed === undefined || typed === null) return undefined;
  const places = placesAt(own.places, ['tables']);
  const tables = within({ places }, () => parse(tablesSchema, typed));
  const warnings: Problem[] = [];
  const rowsOf = (kind: keyof typeof TABLES): Row[] => {
    const [settings, place] = [tables[kind], placesAt(places, [kind, 'file']).value];
    return settings ? readAt(place, () => readTable(kind, settings, place, files, warnings)) : [];
  };
  const typedToday = valueAt(own.data, ['today']);
  const today = typedToday
    ? readAt(placesAt(own.places, ['today']).value, () => parseDate(String(typedToday)))
    : undefined;
  const [substances, party, history, prices] = (['substances', 'party', 'history', 'prices'] as const).map(rowsOf);
  const members = byName(party, 'who');
  warnings.push(...doubtsAbout(party, history));
  const knownMembers = [...Object.keys(members), ...Object.keys(valueAt(own.data, ['variants']) ?? {})];
  const hasSection = (section: string) =>
    valueAt(own.data, [section]) !== undefined || (section === 'dosing' && substances.length + history.length > 0);
  const parts = [
    fromHistory(history, agoReader(history, today, tables.history?.dates), party.length > 0 ? knownMembers : undefined),
    substances.length > 0 ? { dosing: { substances: byName(substances, 'name') } } : {},
    fromParty(members, hasSection),
    prices.length > 0 ? { market: { items: byName(prices, 'item') } } : {},
  ];
  return { ...stack(parts.map((part) => layerOf(part, places.value))), notes: [], assumed: {}, warnings };
}

function readTable(
  kind: keyof typeof TABLES,
  settings: TableSettings,
  place: Place,
  files: Files,
  warnings: Problem[],
): Row[] {
  const file = files.read(settings.file, place.source, LIMITS.scenarioMegabytes);
  const { rows, delimiter, unread } = readCsv(file, TABLES[kind], settings.columns);
  const names = Object.keys(TABLES[kind].headings).filter((name) => name.length > 4 && !rows.some((row) => row[name]));
  for (const { text, place: where } of unread) {
    const meant = names.find((name) => text.length > 3 && isSlipFor(text, name));
    if (meant) warnings.push({ message: `The column "${text}" is left out. Did you mean "${meant}"?`, place: where });
  }
  const sum = Object.values(rows.at(-1) ?? {}).find((cell) => /^(grand )?(totals?|sum):?$/i.test(cell?.text ?? ''));
  if (sum && rows.pop()) warnings.push({ message: 'This row is taken for a total, and left out.', place: sum.place });
  const entries = rows.map((row) => Object.entries(row) as [string, Cell][]);
  const isNumeric = ([name]: [string, Cell]) => !WORD_COLUMNS.includes(name);
  const withPoint = decimalReader(
    entries
      .flat()
      .filter(isNumeric)
      .map(([, cell]) => cell),
    delimiter,
    settings.decimals,
  );
  return entries.map((row) =>
    Object.fromEntries(row.map((entry) => [entry[0], isNumeric(entry) ? withPoint(entry[1]) : entry[1]])),
  );
}

/** Splits a tree with cells at its tips into its data and its places. */
function layerOf(tree: unknown, fallback: Place): Layer {
  if (tree instanceof Cell)
    return {
      data: typeof tree.value === 'string' ? plainValue(tree.value) : tree.value,
      places: { value: tree.place },
    };
  const parts = Object.entries(tree as object).flatMap(([key, value]) =>
    value === undefined ? [] : [{ key, ...layerOf(value, fallback) }],
  );
  const isList = Array.isArray(tree);
  return {
    data: isList ? parts.map(({ data }) => data) : Object.fromEntries(parts.map(({ key, data }) => [key, data])),
    places: {
      value: parts[0]?.places.value ?? fallback,
      isList,
      children: new Map(parts.map(({ key, places }) => [keyForm(key), places])),
    },
  };
}
