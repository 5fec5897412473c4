import type { Command } from 'commander';
import { examples, gather, withReportFlags, withSharedFlags } from './options.ts';

const withFigures = (command: Command): Command =>
  command
    .option('--level <level>', "the substance's level")
    .option('--force <weeks>', "the substance's force, in weeks")
    .option('--fatigue <points>', "the character's fatigue");

const withTables = (command: Command): Command =>
  command
    .optionsGroup('Tables and logs:')
    .option('--substances <file>', 'a table of name, level and force')
    .option('--party <file>', 'a table of name and fatigue')
    .option('--rules <file>', 'a scenario whose substances, rulings and house rules apply')
    .option('--who <name>', 'one member of the party')
    .option('--today <date>', 'as in 2026-03-14 or "2026-03-14 6pm"; later rows are left out (default: now)')
    .option('--dates <order>', 'how to read 03/04/2026: "day first", "month first" or "year first"');

export function addRisk(program: Command): Command {
  const risk = withFigures(program.command('risk [file]'))
    .description('the risk of a habit; with a dose log (CSV or .xlsx) or a scenario, the risk of one more dose now')
    .option('--take <substance>', 'what is taken; repeat it for a mix (default: each in turn)', gather)
    .optionsGroup('A habit:')
    .option('--every <time>', 'the time between doses (default: 1 week)')
    .option('--doses <count>', 'how many doses (default: 12)')
    .option('--under <risk>', 'find how often they can take it and stay under a risk, as in 10%')
    .option('--former-addict', 'with no file: the character was once addicted to it')
    .option('--other-drugs', 'with no file: another drug is always in their system')
    .option('--other-addictions', 'with no file: they are addicted to something else');
  return withSharedFlags(withReportFlags(withTables(risk), 'default: none')).addHelpText(
    'after',
    examples(
      'risk --level 5 --force 4 --fatigue 5 --every 1w --doses 6',
      'risk --level 5 --force 4 --party party.csv --under 10%',
      'risk doses.csv --substances drugs.csv --party party.csv',
    ),
  );
}

export function addRolls(program: Command): Command {
  const rolls = program
    .command('rolls <log>')
    .description('the roll for each dose in a log (CSV or .xlsx), or in the log of a scenario')
    .option('--roll', 'make the open rolls, on fresh dice unless --seed is given')
    .option('--take <substance>', 'only the doses of this; --level and --force are its figures (repeatable)', gather);
  return withSharedFlags(withReportFlags(withTables(withFigures(rolls)), 'default: none')).addHelpText(
    'after',
    examples(
      'rolls doses.csv --substances drugs.csv --party party.csv',
      'rolls doses.csv --rules campaign.yaml --roll --format csv > rolled.csv',
    ),
  );
}
