import type { Command } from 'commander';
import { examples, gather, withReportFlags, withSharedFlags } from './options.ts';

/** For a question about one character. */
const withCommonFlags = (command: Command) =>
  withSharedFlags(
    withReportFlags(
      command
        .showHelpAfterError('Put quotes round anything with a space in it. Add --help for the options and an example.')
        .option('--variant <name>', 'the variant, or the member of the party, that it is about')
        .option('--group <name>', 'the group that it is about'),
      'default: none',
    ),
  );

export function addBrew(program: Command): Command {
  const command = program
    .command('brew <file> [formula]')
    .description("one potion at the table: what a changed ingredient does, or the player's formula card")
    .option('--swap <old=new>', 'swap ingredients; join several with + (repeatable)', gather)
    .option('--without <item>', 'leave something out (repeatable)', gather)
    .option('--add <item>', 'put something more in (repeatable)', gather)
    .option('--reagent <name>', 'use another reagent')
    .option('--codified <old=new>', 'a version that the brewer has written down (repeatable)', gather)
    .option('--int <modifier>', "the brewer's INT modifier")
    .option('--rolled <total>', 'what the die showed, before any modifier')
    .option('--card', 'give only a card for the player, with nothing that only the GM knows');
  return withCommonFlags(command).addHelpText(
    'after',
    examples(
      'brew brewing.yaml healing --swap "troll blood=lizard tail" --rolled 12',
      'brew brewing.yaml healing --card --out card.html',
    ),
  );
}

export function addShop(program: Command): Command {
  const command = program
    .command('shop <file>')
    .description('what to carry for a trip with no market, and what it costs and weighs')
    .option('--for <time>', "how long the trip is (default: the scenario's duration)")
    .option('--sure <chance>', 'how sure to be that it is enough (default: 90%)')
    .option('--force', 'run a job that is over the limit of work');
  return withCommonFlags(command).addHelpText('after', examples('shop casting.yaml --for "6 weeks" --sure 90%'));
}
