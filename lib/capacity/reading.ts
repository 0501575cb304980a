// What a running server says of its own cache, and how that replaces the estimate.
import * as z from 'zod';
import { WEIGHT_TYPES, type Architecture } from '../case/architecture';
import { InputError } from '../case/input-error';
import { blocksFor, layoutOf, sumOf } from './cache-layout';
import { findGpu, GPUS, type Gpu } from './gpus';
import { GIB, vllmHas, withDefaults, type Setup } from './setup';

const count = z.int().positive();
const size = z.number().positive();
const stated = <Value extends z.ZodType>(schema: Value): z.ZodCatch<z.ZodOptional<Value>> =>
  schema.optional().catch(undefined);

/** A field that is absent, or that makes no sense, is one that the server did not state. */
export const readingSchema = z.object({
  source: z.enum(['log', 'metrics']),
  model: stated(z.string()),
  vllmVersion: stated(z.string()),
  gpuName: stated(z.string()),
  gpuGib: stated(size),
  tp: stated(count),
  pp: stated(count),
  window: stated(count),
  maxBatchedTokens: stated(count),
  maxSequences: stated(count),
  blockSize: stated(count),
  kvBytes: stated(z.literal([1, 2])),
  weightType: stated(z.enum(WEIGHT_TYPES)),
  utilization: stated(size.max(1)),
  prefixCaching: stated(z.boolean()),
  weightsGib: stated(size),
  kvGib: stated(size),
  kvBlocks: stated(count),
  kvTokens: stated(count),
  concurrency: stated(size),
  /** The server measured its pool, found it too small for its window, and stopped. */
  didNotStart: stated(z.boolean()),
});
export type Reading = z.output<typeof readingSchema>;

export const hasPool = ({ kvGib, kvBlocks, kvTokens }: Reading): boolean =>
  (kvGib ?? kvBlocks ?? kvTokens) !== undefined;

export function kvBytesOf(type: string | undefined): 1 | 2 | undefined {
  if (type === undefined) return undefined;
  if (/^(auto|b?f(loat|p)?16|half)$/.test(type)) return 2;
  if (/^fp8(_e4m3|_e5m2|_inc|_ds_mla)?$/.test(type)) return 1;
  throw new InputError('kv_type_not_modelled', { type: type.slice(0, 40) });
}

/** Cards of one model differ by a few hundredths of a GiB, and the nearest two models by a little more. */
const SAME_CARD_GIB = 0.025;

/** The listed card that the server named or whose memory it reported; otherwise an unlisted one of that memory. */
export function gpuOfReading({ gpuName, gpuGib }: Reading, unlistedName: string): Gpu | undefined {
  const named = gpuName === undefined ? undefined : findGpu(gpuName);
  if (gpuGib === undefined || (named && Math.abs(named.memoryGib - gpuGib) < 1)) return named;
  const alike = GPUS.filter(({ memoryGib }) => Math.abs(memoryGib - gpuGib) <= SAME_CARD_GIB);
  return alike.length === 1 ? alike[0] : { name: unlistedName, memoryGib: gpuGib };
}

/** The settings that the server stated, and no others. A hybrid model's block size is a result, not a setting. */
export function statedSettings(reading: Reading, model: Architecture | undefined): Partial<Setup> {
  const { tp, pp, vllmVersion, maxBatchedTokens, maxSequences, kvBytes, weightType, utilization, prefixCaching } =
    reading;
  const blockSize = model?.state ? undefined : reading.blockSize;
  const all = {
    tp,
    pp,
    vllmVersion,
    maxBatchedTokens,
    maxSequences,
    blockSize,
    kvBytes,
    weightType,
    utilization,
    prefixCaching,
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
}

/** Concurrency is logged to two decimals. */
const CONCURRENCY_ROUNDING = 0.006;
/** With pipeline stages, the logged pool is the first stage's, which need not be the smallest. */
const AGREEMENT = { oneStage: 0.02, pipeline: 0.3 };

export interface Measured {
  setup: Setup;
  /** The server's pool in GiB and in tokens do not agree for this model and setup, so one of those is not the server's. */
  disagrees: boolean;
}

export function withReading(model: Architecture, given: Setup, reading: Reading): Measured {
  const { kvGib, kvTokens, concurrency, window } = reading;
  // A block size that follows from the setup is left to follow, so that it changes with the setup.
  const follows = layoutOf(model, withDefaults(model, given)).blockSize === reading.blockSize;
  const blockSize = follows ? given.blockSize : (reading.blockSize ?? given.blockSize);
  const setup = withDefaults(model, { ...given, blockSize });
  const layout = layoutOf(model, setup);
  const groups = sumOf(layout.groups);
  // The logged tokens were once each group's blocks × their size, and are now concurrency × window.
  const isFromConcurrency =
    groups > 1 && window && kvTokens && concurrency
      ? Math.abs(kvTokens / window - concurrency) < CONCURRENCY_ROUNDING
      : vllmHas('tokensFromConcurrency', setup.vllmVersion);
  const blocksPerToken =
    window && isFromConcurrency ? sumOf(blocksFor(layout, window)) / window : groups / layout.blockSize;
  const isAmbiguous = groups > 1 && isFromConcurrency && !window;
  const kvBlocks = reading.kvBlocks ?? (kvTokens && !isAmbiguous ? Math.round(kvTokens * blocksPerToken) : undefined);
  if (kvBlocks === undefined && kvGib === undefined) throw new InputError('log_lacks_window');

  const blockGib = layout.blockBytes[0]! / GIB;
  const tolerance = setup.pp > 1 ? AGREEMENT.pipeline : AGREEMENT.oneStage;
  const disagrees =
    !!kvGib && !!kvBlocks && Math.abs(kvBlocks * blockGib - kvGib) > tolerance * kvGib + groups * blockGib;
  const weightsGib = reading.weightsGib ?? given.weightsGib;
  return {
    setup: { ...given, blockSize, weightsGib, kvGib, kvBlocks },
    disagrees,
  };
}
