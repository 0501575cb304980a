import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { readNumber, readTokenCount } from '../case/fields';
import { problemOf } from '../case/input-error';
import { isRate } from '../comparison/cost';
import type { Rates } from '../comparison/usage';
import { MAIN_ENDPOINT } from '../server/config';
import { english as t } from '../wording/catalogue';
import { assistCommand } from './assist';
import { capacityCommand } from './capacity';
import { compareCommand } from './compare';
import { diagnoseCommand } from './diagnose';
import { lintCommand } from './lint';
import { EXIT, printProblem, type ExitCode } from './output';
import { planCommand } from './plan';
import { runCommand } from './run';
import { serveCommand } from './serve';
import { tokensCommand } from './tokens';

const KV_DTYPES = ['auto', 'bf16', 'bfloat16', 'fp16', 'float16', 'fp8', 'fp8_e4m3', 'fp8_e5m2'];

function parser(
  read: (text: string) => unknown,
  accepts: (value: number) => boolean,
  message: string,
): (text: string) => number {
  return (text) => {
    const value = read(text);
    if (typeof value === 'number' && accepts(value)) return value;
    throw new InvalidArgumentError(message);
  };
}

const whole = parser(readTokenCount, (value) => Number.isInteger(value) && value > 0, t('cli.needsWhole'));
const port = parser(readNumber, (value) => Number.isInteger(value) && value > 0 && value < 65536, t('cli.needsPort'));
const positive = parser(readNumber, (value) => value > 0, t('cli.needsPositive'));
const share = parser(readNumber, (value) => value > 0 && value <= 1, t('cli.needsShare'));

function kvDtype(text: string): string {
  if (KV_DTYPES.includes(text.toLowerCase())) return text.toLowerCase();
  throw new InvalidArgumentError(t('errors.not_one_of', { choices: KV_DTYPES.join(', ') }));
}

function rates(text: string): Rates {
  const prices = text.split(/[,;/]/);
  if (prices.length !== 3 || !prices.every(isRate)) throw new InvalidArgumentError(t('cli.needsRates'));
  return { input: prices[0]!, cached: prices[1]!, output: prices[2]! };
}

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
    .option('--model <name>', t('cli.options.countModel'))
    .option('--window <tokens>', t('cli.options.window'), whole)
    .option('--prompts <dir>', t('cli.options.prompts'))
    .option('--json', t('cli.options.json'));

program
  .command('serve')
  .description(t('cli.commands.serve'))
  .addOption(new Option('--port <number>', t('cli.options.port')).env('PORT').default(3000).argParser(port))
  .option('--host <address>', t('cli.options.host'), '127.0.0.1')
  .option('--prompts <dir>', t('cli.options.prompts'))
  .action(exiting(serveCommand));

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

fileCommand('compare')
  .requiredOption('--a <prompt>', t('cli.options.a'))
  .requiredOption('--b <prompt>', t('cli.options.b'))
  .option('--run', t('cli.options.runBoth'))
  .option('--endpoint <name>', t('cli.options.endpoint'), MAIN_ENDPOINT)
  .action(exiting(compareCommand));

program
  .command('lint')
  .description(t('cli.commands.lint'))
  .argument('[dir]', t('cli.options.prompts'))
  .option('--prompts <dir>', t('cli.options.prompts'))
  .option('--json', t('cli.options.json'))
  .action(exiting(lintCommand));

program
  .command('capacity')
  .description(t('cli.commands.capacity'))
  .requiredOption('--model <name>', t('cli.options.model'))
  .option('--gpu <name>', t('cli.options.gpu'))
  .option('--gpu-gib <gib>', t('cli.options.gpuGib'), positive)
  .option('--tp <number>', t('cli.options.tp'), whole, 1)
  .option('--pp <number>', t('cli.options.pp'), whole, 1)
  .option('--vllm-version <version>', t('cli.options.vllmVersion'))
  .option('--max-model-len <tokens>', t('cli.options.window'), whole)
  .option('--max-batched-tokens <tokens>', t('cli.options.maxBatchedTokens'), whole)
  .option('--block-size <tokens>', t('cli.options.blockSize'), whole, 16)
  .option('--kv-dtype <type>', t('cli.options.kvDtype'), kvDtype, 'auto')
  .option('--utilization <share>', t('cli.options.utilization'), share)
  .option('--weights-gib <gib>', t('cli.options.weightsGib'), positive)
  .option('--kv-gib <gib>', t('cli.options.kvGib'), positive)
  .option('--tokens <tokens>', t('cli.options.tokens'), whole)
  .option('--json', t('cli.options.json'))
  .action(exiting(capacityCommand));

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
