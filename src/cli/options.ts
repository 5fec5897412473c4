import { type Command, Option } from 'commander';

/** The flags as commander gives them. Values stay text here, so that the scenario's own parsers judge them. */
export interface Flags {
  characters?: string;
  seed?: string;
  threads?: string;
  set?: string[];
  library?: string[];
  format: string;
  force?: boolean;
  out?: string;
  report?: boolean;
  open?: boolean;
  watch?: boolean;
}

export const STARTERS = ['dosing', 'brewing', 'casting', 'elixirs', 'campaign', 'house', 'substances'] as const;
/** House rules for a scenario to extend. */
export const READY_RULES = ['tolerance', 'overdose', 'saving-throw', 'withdrawal'] as const;
export const FORMATS = ['text', 'markdown', 'json', 'csv'] as const;
export const LISTS = ['metrics', 'settings', 'traits', 'colleges'] as const;

export const gather = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function withSharedFlags(command: Command): Command {
  return command
    .optionsGroup('Shared options:')
    .option('--set <path=value>', 'change a setting, as in dosing.fatigue=8 (repeatable)', gather)
    .option('--characters <count>', 'how many characters to simulate')
    .option('--seed <text>', 'any text; the same seed gives the same dice')
    .option('--threads <count>', 'how many threads to use; the result is the same')
    .option('--library <file>', 'a GCS spell library (repeatable)', gather)
    .addOption(new Option('--format <format>', 'text, markdown, json or csv').default('text'));
}

export function withReportFlags(command: Command, where: string): Command {
  return command
    .optionsGroup('Report options:')
    .option('--out <path>', `where to write the report (${where})`)
    .option('--no-report', 'write no report')
    .option('--open', 'open the report in a browser');
}

export const examples = (...lines: string[]): string =>
  `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.map((line) => `  athanor ${line}`).join('\n')}`;
