import { InputError } from '../case/input-error';
import type { Architecture } from '../case/architecture';
import type { Gpu } from './gpus';
import { GIB, isAtLeast, overheadGib, weightsGib } from './memory';

export interface Setup {
  gpu?: Gpu;
  tp: number;
  pp?: number;
  vllmVersion?: string;
  maxBatchedTokens?: number;
  blockSize?: number;
  kvBytes?: 1 | 2;
  utilization?: number;
  /** Per GPU, as logged. Replaces the BF16 figure. */
  weightsGib?: number;
  /** Per GPU, as logged. Replaces the estimate. */
  kvGib?: number;
}

export interface Range {
  low: number;
  estimate: number;
  high: number;
}

/** Sizes are per GPU. What depends on the pool is null when neither a GPU nor a logged pool is given. */
export interface Capacity {
  bytes_per_token_per_gpu: number;
  kv_heads_per_gpu: number;
  layers_per_gpu: number;
  block_size: number;
  request_tokens: number;
  request_blocks: number;
  request_gib: number;
  utilization: number;
  weights_gib: number;
  overhead_gib: number | null;
  kv_gib: Range | null;
  kv_method: 'estimate' | 'logged' | 'unknown';
  kv_tokens: number | null;
  /** Fractional, as in vLLM's "Maximum concurrency" line. */
  concurrent_requests: number | null;
  whole_requests: Range | null;
}

const POOL_UNCERTAINTY_GIB = 2;

/** The tensor-parallel sizes that vLLM accepts for a model. */
export function isValidTp({ attentionHeads, kvHeads }: Architecture, tp: number): boolean {
  return attentionHeads % tp === 0 && (kvHeads % tp === 0 || tp % kvHeads === 0);
}

/** The KV memory of one request of `tokens` tokens, and how many such requests fit at once. */
export function capacityOf(model: Architecture, setup: Setup, tokens: number): Capacity {
  const { gpu, tp, pp = 1, blockSize = 16, kvBytes = 2, vllmVersion } = setup;
  if (!isValidTp(model, tp))
    throw new InputError('bad_tp', { tp, heads: model.attentionHeads, kvHeads: model.kvHeads });
  if (pp > model.layers) throw new InputError('bad_pp', { pp, layers: model.layers });

  // Past the number of KV heads, each GPU holds a copy of one.
  const kvHeadsPerGpu = Math.max(1, model.kvHeads / tp);
  const layersPerGpu = Math.ceil(model.layers / pp);
  const bytesPerToken = 2 * layersPerGpu * kvHeadsPerGpu * model.headDim * kvBytes;
  const blocksIn = (gib: number): number => Math.floor((gib * GIB) / (bytesPerToken * blockSize));
  const requestBlocks = Math.max(1, Math.ceil(tokens / blockSize));

  const utilization = setup.utilization ?? (isAtLeast(vllmVersion, 20) ? 0.92 : 0.9);
  const weights = setup.weightsGib ?? weightsGib(model, kvHeadsPerGpu, layersPerGpu, tp, pp);
  const overhead =
    gpu && setup.kvGib === undefined ? overheadGib(model, gpu, tp, vllmVersion, setup.maxBatchedTokens) : null;
  let pool: Range | null = null;
  if (setup.kvGib !== undefined) pool = { low: setup.kvGib, estimate: setup.kvGib, high: setup.kvGib };
  else if (gpu && overhead !== null) {
    const afterWeights = gpu.memoryGib * utilization - weights;
    const estimate = afterWeights - overhead;
    const high = Math.min(afterWeights, estimate + POOL_UNCERTAINTY_GIB);
    pool = mapRange({ low: estimate - POOL_UNCERTAINTY_GIB, estimate, high }, (gib) => Math.max(0, gib));
  }

  return {
    bytes_per_token_per_gpu: bytesPerToken,
    kv_heads_per_gpu: kvHeadsPerGpu,
    layers_per_gpu: layersPerGpu,
    block_size: blockSize,
    request_tokens: tokens,
    request_blocks: requestBlocks,
    request_gib: (requestBlocks * blockSize * bytesPerToken) / GIB,
    utilization,
    weights_gib: weights,
    overhead_gib: overhead,
    kv_gib: pool,
    kv_method: setup.kvGib !== undefined ? 'logged' : pool ? 'estimate' : 'unknown',
    kv_tokens: pool && blocksIn(pool.estimate) * blockSize,
    concurrent_requests: pool && blocksIn(pool.estimate) / requestBlocks,
    // vLLM keeps one block back as its null block.
    whole_requests: pool && mapRange(pool, (gib) => Math.floor(Math.max(0, blocksIn(gib) - 1) / requestBlocks)),
  };
}

function mapRange({ low, estimate, high }: Range, change: (value: number) => number): Range {
  return { low: change(low), estimate: change(estimate), high: change(high) };
}
