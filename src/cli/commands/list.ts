import { readFileSync } from 'node:fs';
import { CATALOGUES } from '../../analysis/catalogues.ts';
import { choice } from '../../input/leaves.ts';
import { inWords } from '../../input/words.ts';
import { valueText } from '../../report/flags.ts';
import { loadScenario } from '../../scenario/load.ts';
import { capital } from '../../text/wording.ts';
import { readFlag } from '../flag-values.ts';
import { type Flags, LISTS } from '../options.ts';
import { perform } from '../perform.ts';

const orBlank = (value: unknown) => (value === undefined ? '' : inWords(value));

export default (typed: string, file: string | undefined, flags: Flags) =>
  perform(flags, async (session) => {
    const what = readFlag('list', typed, choice(LISTS, { about: '' }));
    const starter = () => readFileSync(new URL('../scenarios/starters/campaign.yaml', import.meta.url), 'utf8');
    const scenario =
      file === undefined
        ? loadScenario('starter', { source: 'starter', text: starter() }, session.files)
        : session.open(file);
    const entries = CATALOGUES[what](scenario);
    const head = Object.keys(entries[0]);
    const rows = entries.map((entry) =>
      Object.values(entry).map((value) =>
        value === undefined || value === ''
          ? ''
          : Array.isArray(value) && what !== 'settings'
            ? value.join('; ')
            : valueText(value),
      ),
    );
    const worded = entries.map((entry, at) => (what === 'settings' ? Object.values(entry).map(orBlank) : rows[at]));
    const isOwn = what === 'metrics' || what === 'settings';
    const method = file
      ? `Those of ${file}`
      : isOwn
        ? 'Those of the campaign starter, which has every section. Give a file to see its own'
        : 'As bundled, with assumed prices. Give a file to see its changes';
    await session.deliver({
      result: { format: 1, [what]: entries },
      page: {
        title: 'Athanor',
        method,
        answer: [],
        sections: [{ id: what, title: capital(what), tables: [{ head: head.map(capital), rows: worded }] }],
      },
      csv: ({ csv }) => csv(head, rows),
    });
  });
