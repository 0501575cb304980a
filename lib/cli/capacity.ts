import { InvalidArgumentError, type Command } from 'commander';
import { capacityOf, type Capacity } from '../capacity/capacity';
import { findGpu, GPUS, type Gpu } from '../capacity/gpus';
import { InputError } from '../case/input-error';
import { requireModel } from '../case/models';
import { english as t } from '../wording/catalogue';
import { capacityRows } from '../wording/capacity-rows';
import { positive, share, whole } from './arguments';
import { EXIT, printLine, printText, table, type ExitCode } from './output';

export interface CapacityOptions {
  model: string;
  gpu?: string;
  gpuGib?: number;
  tp: number;
  pp: number;
  vllmVersion?: string;
  maxModelLen?: number;
  maxBatchedTokens?: number;
  blockSize: number;
  kvDtype: string;
  utilization?: number;
  weightsGib?: number;
  kvGib?: number;
  tokens?: number;
  json?: boolean;
}

export async function capacityCommand(options: CapacityOptions): Promise<ExitCode> {
  const model = requireModel(options.model, { file: '--model' });
  const window = options.maxModelLen ?? model.window;
  const tokens = options.tokens ?? window;
  if (options.maxModelLen !== undefined && tokens > window)
    throw new InputError('too_big', { maximum: window }, { file: '--tokens' });
  const setup = { ...options, gpu: gpuOf(options), kvBytes: options.kvDtype.startsWith('fp8') ? 1 : 2 } as const;
  const capacity: Capacity = capacityOf(model.architecture, setup, tokens);
  if (options.json) await printLine(JSON.stringify(capacity, null, 2));
  else
    await printText(
      table(
        [],
        capacityRows(t, capacity, model, setup).map(({ label, value, working }) => [label, value, working]),
      ),
    );
  return EXIT.fine;
}

function gpuOf({ gpu: name, gpuGib, kvGib }: CapacityOptions): Gpu | undefined {
  const known = name === undefined ? undefined : findGpu(name);
  if (gpuGib !== undefined) return { name: known?.name ?? name ?? t('capacity.customGpu'), memoryGib: gpuGib };
  if (known || name === undefined || kvGib !== undefined) return known;
  throw new InputError('unknown_gpu', { gpu: name, known: GPUS.map((gpu) => gpu.name).join(', ') }, { file: '--gpu' });
}

const KV_DTYPES = ['auto', 'bf16', 'bfloat16', 'fp16', 'float16', 'fp8', 'fp8_e4m3', 'fp8_e5m2'];

function kvDtype(text: string): string {
  if (KV_DTYPES.includes(text.toLowerCase())) return text.toLowerCase();
  throw new InvalidArgumentError(t('errors.not_one_of', { choices: KV_DTYPES.join(', ') }));
}

export const withCapacityOptions = (command: Command): Command =>
  command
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
    .option('--json', t('cli.options.json'));
