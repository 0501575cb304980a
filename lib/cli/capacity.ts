import { InvalidArgumentError, Option, type Command } from 'commander';
import { fleetsFor, onEachGpu } from '../capacity/alternatives';
import { capacityOf, type Capacity } from '../capacity/capacity';
import { findGpu, GPUS, type Gpu } from '../capacity/gpus';
import type { SizedModel } from '../capacity/known-models';
import { gpuOfReading, statedSettings, withReading, type Reading } from '../capacity/reading';
import { prefixGainOf } from '../capacity/request-share';
import { needsOtherCheckpoint, serveCommand } from '../capacity/serve-command';
import { checkSplit, isVersion, type Setup } from '../capacity/setup';
import { readStartupLog } from '../capacity/startup-log';
import type { WeightType } from '../case/architecture';
import { InputError } from '../case/input-error';
import { MAIN_ENDPOINT, readConfig, requireEndpoint } from '../server/config';
import { serverReading } from '../server/server-reading';
import { capacityNotes, hardwareText, prefixText, splitText } from '../wording/capacity-notes';
import { atOnceText, capacityRows, longestAllowed, poolText } from '../wording/capacity-rows';
import { english as t } from '../wording/catalogue';
import { positive, share, whole } from './arguments';
import { modelAt, namedModel, withText } from './capacity-input';
import { EXIT, printLine, printText, printWarning, table, type ExitCode } from './output';

export interface CapacityOptions {
  model?: string;
  gpu?: string;
  gpuGib?: number;
  tp?: number;
  pp?: number;
  vllmVersion?: string;
  maxModelLen?: number;
  maxBatchedTokens?: number;
  maxNumSeqs?: number;
  blockSize?: number;
  kvDtype?: 1 | 2;
  weightsDtype?: WeightType;
  utilization?: number;
  prefixCaching: boolean;
  weightsGib?: number;
  kvGib?: number;
  log?: string;
  metrics?: string | true;
  tokens?: number;
  sharedPrefix?: number;
  allGpus?: boolean;
  users?: number;
  json?: boolean;
}

/** A part of the output, in both of its forms. */
interface Section {
  json: object;
  text: string[];
}

export async function capacityCommand(options: CapacityOptions): Promise<ExitCode> {
  const reading = await readingOf(options);
  const model = await modelOf(options, reading);
  const window = options.maxModelLen ?? reading?.window ?? model.window;
  const tokens = options.tokens ?? window;
  if (tokens === undefined)
    throw new InputError('config_lacks_field', { field: 'max_position_embeddings' }, { file: '--model' });
  if (options.maxModelLen !== undefined && tokens > options.maxModelLen)
    throw new InputError('too_big', { maximum: options.maxModelLen }, { file: '--tokens' });
  const setup = setupOf(options, model, window, reading);
  const capacity = capacityOf(model.architecture, setup, tokens);

  const sections = [mainSection(capacity, model, setup)];
  if (options.sharedPrefix) sections.push(prefixSection(capacity, options.sharedPrefix));
  const gpus = setup.gpu && options.gpuGib ? [...GPUS.filter(({ name }) => name !== setup.gpu!.name), setup.gpu] : GPUS;
  if (options.allGpus) sections.push(gpuSection(model, setup, tokens, gpus));
  if (options.users) {
    // Unless a window is asked for, the servers need none longer than the request.
    const served = { ...setup, window: options.maxModelLen ?? reading?.window ?? tokens };
    sections.push(fleetSection(model, served, tokens, options.users, gpus));
  }
  if (options.json) await printLine(JSON.stringify(Object.assign({}, ...sections.map(({ json }) => json)), null, 2));
  else await printText(...sections.flatMap(({ text }) => text));
  return EXIT.fine;
}

async function readingOf({ log, metrics }: CapacityOptions): Promise<Reading | undefined> {
  if (log !== undefined) return withText(log, readStartupLog);
  if (metrics === undefined) return undefined;
  return serverReading(requireEndpoint(readConfig(process.env), metrics === true ? MAIN_ENDPOINT : metrics));
}

async function modelOf({ model, log }: CapacityOptions, reading: Reading | undefined): Promise<SizedModel> {
  if (model !== undefined) return modelAt(model);
  if (reading?.model === undefined) throw new InputError('missing_field', {}, { file: '--model' });
  return namedModel(reading.model, log === undefined ? '--metrics' : '--log');
}

/** An option wins over what the server stated. */
function setupOf(options: CapacityOptions, { architecture }: SizedModel, window?: number, reading?: Reading): Setup {
  const { tp, pp, vllmVersion, maxBatchedTokens, blockSize, utilization, weightsGib, kvGib } = options;
  const asked: Partial<Setup> = {
    ...{ tp, pp, vllmVersion, maxBatchedTokens, blockSize, utilization, weightsGib, kvGib, window },
    gpu: gpuOf(options, !!reading) ?? (reading && gpuOfReading(reading, t('capacity.customGpu'))),
    maxSequences: options.maxNumSeqs,
    kvBytes: options.kvDtype,
    weightType: options.weightsDtype,
    prefixCaching: options.prefixCaching ? undefined : false,
  };
  const given = Object.fromEntries(Object.entries(asked).filter(([, value]) => value !== undefined));
  const setup = { tp: 1, ...(reading && statedSettings(reading, architecture)), ...given };
  if (!reading) return setup;
  checkSplit(architecture, setup);
  const measured = withReading(architecture, setup, reading);
  if (measured.disagrees) printWarning(t('capacity.disagrees'), {});
  if (reading.didNotStart) printWarning(t('capacity.didNotStart'), {});
  return { ...measured.setup, ...given };
}

function gpuOf({ gpu: name, gpuGib, kvGib }: CapacityOptions, isMeasured: boolean): Gpu | undefined {
  const known = name === undefined ? undefined : findGpu(name);
  if (gpuGib !== undefined) return { name: known?.name ?? name ?? t('capacity.customGpu'), memoryGib: gpuGib };
  if (known || name === undefined || kvGib !== undefined || isMeasured) return known;
  throw new InputError('unknown_gpu', { gpu: name, known: GPUS.map((gpu) => gpu.name).join(', ') }, { file: '--gpu' });
}

function mainSection(capacity: Capacity, model: SizedModel, setup: Setup): Section {
  const notes = capacityNotes(t, capacity, setup).map(({ text }) => text);
  const rows = capacityRows(t, capacity, model, setup).map(({ label, value, method, working }) => [
    label,
    value,
    t(`capacity.methods.${method}`),
    working,
  ]);
  const gib = (value: number | null | undefined): string =>
    typeof value === 'number' ? t('capacity.gib', { value }) : t('methods.unknown');
  const stages = capacity.stages.map(({ first_layer: first, layers, ...stage }, index) => [
    t('capacity.stage', { stage: index + 1, first: first + 1, last: first + layers, tp: setup.tp }),
    ...[stage.weights_gib, stage.overhead_gib, stage.kv_gib?.estimate, stage.request_gib].map(gib),
  ]);
  const head = ['', ...(['weights', 'overhead', 'pool', 'request'] as const).map((key) => t(`capacity.${key}`))];
  return {
    json: { model: model.id, ...capacity, notes },
    text: [table([], rows), stages.length > 1 ? table(head, stages) : '', notes.join('\n')],
  };
}

function prefixSection(capacity: Capacity, prefixTokens: number): Section {
  const gain = prefixGainOf(capacity, prefixTokens);
  const row = [t('capacity.prefix.row'), atOnceText(t, gain), prefixText(t, gain, capacity)];
  return { json: { shared_prefix: gain }, text: [table([], [row])] };
}

function gpuSection(model: SizedModel, setup: Setup, tokens: number, gpus: Gpu[]): Section {
  const rows = onEachGpu(model.architecture, setup, tokens, gpus);
  const head = (['gpu', 'gpus.verdict', 'pool', 'atOnce', 'longest'] as const).map((key) => t(`capacity.${key}`));
  const cells = rows.map(({ gpu, capacity }) => [
    hardwareText(t, { ...setup, gpu }),
    t(`capacity.gpus.verdicts.${capacity.verdict}`),
    poolText(t, capacity),
    atOnceText(t, capacity),
    Math.min(capacity.longest_context!.low, longestAllowed(model, setup)),
  ]);
  const json = rows.map(({ gpu, capacity: { verdict, kv_method, kv_gib, whole_requests, longest_context } }) => ({
    gpu: gpu.name,
    ...{ verdict, kv_method, kv_gib, whole_requests, longest_context },
  }));
  const isMeasured = String(json.some(({ kv_method }) => kv_method === 'logged'));
  return { json: { gpus: json }, text: [table(head, cells), t('capacity.gpus.estimates', { isMeasured })] };
}

function fleetSection(model: SizedModel, setup: Setup, tokens: number, users: number, gpus: Gpu[]): Section {
  const fleets = fleetsFor(model.architecture, setup, tokens, users, gpus);
  const json = fleets.map(({ setup: each, ...fleet }) => ({
    ...{ gpu: each.gpu.name, tp: each.tp, pp: each.pp, ...fleet },
    command: serveCommand(model, each),
  }));
  const [first] = json;
  if (!first) return { json: { setups: [] }, text: [t('capacity.fleet.none', { window: setup.window ?? tokens })] };
  const head = (['setup', 'layout', 'room'] as const).map((key) => t(`capacity.fleet.${key}`));
  const cells = fleets.map((fleet) => [hardwareText(t, fleet.setup, fleet.copies), splitText(t, fleet), fleet.users]);
  const checkpoint = needsOtherCheckpoint(model, setup)
    ? t('capacity.fleet.checkpoint', { type: t(`capacity.weightTypes.${setup.weightType!}`) })
    : '';
  return { json: { setups: json }, text: [table(head, cells), first.command, checkpoint] };
}

function oneOf<Value>(choices: Record<string, Value>): (text: string) => Value {
  return (text) => {
    const word = text.trim().toLowerCase();
    if (Object.hasOwn(choices, word)) return choices[word]!;
    throw new InvalidArgumentError(t('errors.not_one_of', { choices: Object.keys(choices).join(', ') }));
  };
}

const kvBytes = oneOf({ auto: 2, bf16: 2, bfloat16: 2, fp16: 2, float16: 2, fp8: 1, fp8_e4m3: 1, fp8_e5m2: 1 });
const weightType = oneOf<WeightType>({
  bf16: 'bf16',
  fp16: 'bf16',
  fp8: 'fp8',
  int8: 'fp8',
  int4: 'int4',
  '4bit': 'int4',
  '4-bit': 'int4',
});

function version(text: string): string {
  if (isVersion(text) || /^(latest|current|nightly|main)$/i.test(text)) return text;
  throw new InvalidArgumentError(t('errors.bad_version'));
}

export const withCapacityOptions = (command: Command): Command =>
  command
    .option('--model <name>', t('capacity.options.model'))
    .option('--gpu <name>', t('cli.options.gpu'))
    .option('--gpu-gib <gib>', t('cli.options.gpuGib'), positive)
    .option('--tp <number>', t('cli.options.tp'), whole)
    .option('--pp <number>', t('cli.options.pp'), whole)
    .option('--vllm-version <version>', t('cli.options.vllmVersion'), version)
    .option('--max-model-len <tokens>', t('cli.options.window'), whole)
    .option('--max-batched-tokens <tokens>', t('cli.options.maxBatchedTokens'), whole)
    .option('--max-num-seqs <number>', t('capacity.options.maxNumSeqs'), whole)
    .option('--block-size <tokens>', t('cli.options.blockSize'), whole)
    .option('--kv-dtype <type>', t('cli.options.kvDtype'), kvBytes)
    .option('--weights-dtype <type>', t('capacity.options.weightsDtype'), weightType)
    .option('--utilization <share>', t('cli.options.utilization'), share)
    .option('--no-prefix-caching', t('capacity.options.noPrefixCaching'))
    .option('--weights-gib <gib>', t('capacity.options.weightsGib'), positive)
    .option('--kv-gib <gib>', t('cli.options.kvGib'), positive)
    .addOption(new Option('--log <file>', t('capacity.options.log')).conflicts(['kvGib', 'metrics']))
    .addOption(new Option('--metrics [endpoint]', t('capacity.options.metrics')).conflicts('kvGib'))
    .option('--tokens <tokens>', t('cli.options.tokens'), whole)
    .option('--shared-prefix <tokens>', t('capacity.options.sharedPrefix'), whole)
    .option('--all-gpus', t('capacity.options.allGpus'))
    .option('--users <number>', t('capacity.options.users'), whole)
    .option('--json', t('cli.options.json'));
