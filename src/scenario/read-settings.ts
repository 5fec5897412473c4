import type { Data } from '../input/data.ts';
import { MODELS, type Section } from '../models/index.ts';
import { withRates } from './coins.ts';
import { parse } from './normalise.ts';
import { type Settings, scenarioSchema } from './schema.ts';

const SECTIONS = Object.keys(MODELS) as Section[];

const lastRead = new Map<Section, { json: string; settings: unknown }>();

/** Most scenarios are the last one with a setting changed, so the sections that are the same are not read again. */
export function readSettings(typed: Data): Settings {
  const data = withRates(typed);
  const sections = SECTIONS.map((section) => ({ section, json: JSON.stringify(data[section]) }));
  const known = sections.flatMap(({ section, json }) => {
    const last = lastRead.get(section);
    return last && last.json === json ? [[section, last.settings]] : [];
  });
  const settings = parse(scenarioSchema, data, Object.fromEntries(known));
  for (const { section, json } of sections) lastRead.set(section, { json, settings: settings[section] });
  return settings;
}
