import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { problemOf } from '../case/input-error';
import { MAIN_ENDPOINT } from '../server/config';
import { english as t } from '../wording/catalogue';
import { fileText, port, rates, whole } from './arguments';
import { assistCommand } from './assist';
import { capacityCommand, withCapacityOptions } from './capacity';
import { compareCommand, withCompareOptions } from './compare';
import { diagnoseCommand } from './diagnose';
import { fetchModelCommand } from './fetch-model';
import { lintCommand } from './lint';
import { EXIT, printProblem, type ExitCode } from './output';
import { planCommand } from './plan';
import { runCommand } from './run';
import { serveCommand } from './serve';
import { tokensCommand } from './tokens';

function exiting<Arguments extends unknown[]>(
  command: (...args: Arguments) => Promise<ExitCode>,
): (...args: Arguments) => Promise<void> {
  return async (...args) => void (process.exitCode = await command(...args));
}

const program = new Command('context-inspector').description(t('tagline')).version(version).exitOverride();

const fileCommand = (name: 'tokens' | 'diagnose' | 'plan' | 'run' | 'assist' | 'compare'): Command =>
  program
    .command(name)
    .description(t(`cli.commands.${name}`))
    .argument(name === 'compare' ? '<file...>' : '<file>', t('cli.options.file'))
    .option('--model <name>', t('models.options.model'))
    .option('--models <dir>', t('models.options.models'))
    .option('--chat-template <file>', t('models.options.chatTemplate'), fileText)
    .option('--window <tokens>', t('cli.options.window'), whole)
    .option('--prompts <dir>', t('cli.options.prompts'))
    .option('--json', t('cli.options.json'));

program
  .command('serve')
  .description(t('cli.commands.serve'))
  .addOption(new Option('--port <number>', t('cli.options.port')).env('PORT').default(3000).argParser(port))
  .option('--host <address>', t('cli.options.host'))
  .option('--workshop', t('cli.options.workshop'))
  .option('--prompts <dir>', t('cli.options.prompts'))
  .option('--write-prompts', t('cli.options.writePrompts'))
  .option('--models <dir>', t('models.options.models'))
  .action(exiting(serveCommand));

program
  .command('fetch-model')
  .description(t('cli.commands.fetchModel'))
  .argument('[model]', t('cli.options.browserModel'))
  .addOption(new Option('--models <dir>', t('cli.options.fetchInto')).env('CONTEXT_INSPECTOR_MODELS').default('models'))
  .action(exiting(fetchModelCommand));

fileCommand('tokens').action(exiting(tokensCommand));
fileCommand('diagnose')
  .option('--fact <text>', t('cli.options.fact'), (fact: string, facts: string[] = []) => [...facts, fact])
  .action(exiting(diagnoseCommand));

const helpedCommand = (name: 'plan' | 'run' | 'assist'): Command =>
  fileCommand(name).option('--helper-endpoint <name>', t('cli.options.helperEndpoint'));

helpedCommand('plan')
  .option('--assist', t('cli.options.assist'))
  .option('--show-denied', t('cli.options.showDenied'))
  .option('--stuffed', t('cli.options.stuffed'))
  .option('--shrink', t('cli.options.shrink'))
  .action(exiting(planCommand));
helpedCommand('run')
  .option('--assist', t('cli.options.assist'))
  .option('--endpoint <name>', t('cli.options.endpoint'), MAIN_ENDPOINT)
  .option('--rates <input,cached,output>', t('cli.options.rates'), rates)
  .action(exiting(runCommand));
helpedCommand('assist').action(exiting(assistCommand));

withCompareOptions(fileCommand('compare')).action(exiting(compareCommand));

program
  .command('lint')
  .description(t('cli.commands.lint'))
  .argument('[dir]', t('cli.options.prompts'))
  .option('--prompts <dir>', t('cli.options.prompts'))
  .option('--json', t('cli.options.json'))
  .action(exiting(lintCommand));

withCapacityOptions(program.command('capacity').description(t('cli.commands.capacity'))).action(
  exiting(capacityCommand),
);

// A reader such as `head` may leave early; that is no error.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? EXIT.fine : EXIT.unusable),
);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printProblem(problemOf(error));
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.fine : EXIT.unusable;
}
