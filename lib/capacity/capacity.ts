import type { Architecture, WeightType } from '../case/architecture';
import { LIMITS } from '../case/limits';
import { blocksFor, layoutOf, longestRequest, sumOf, type ByKind, type CacheLayout } from './cache-layout';
import { mapRange, stagesOf, type Range, type Stage } from './pool';
import { checkSplit, GIB, kvHeadsPerGpu, vllmHas, withDefaults, type FullSetup, type Setup } from './setup';

/** `unsure`: the request fits at one end of the estimated range and not at the other. */
export type Verdict = 'fits' | 'unsure' | 'request_too_long' | 'no_room' | 'unknown';

/**
 * Sizes are per GPU. With pipeline stages, a token's and a request's are those of the fullest stage, and the pool is that
 * of the stage that runs out first. What depends on the pool is null when neither a GPU nor a logged pool is given.
 */
export interface Capacity {
  /** In the layers that keep every token; if there are none, in the sliding ones. */
  bytes_per_token_per_gpu: number;
  kv_heads_per_gpu: number;
  layers_per_gpu: number;
  block_size: number;
  request_tokens: number;
  request_blocks: number;
  request_blocks_by_kind: ByKind;
  request_gib: number;
  utilization: number;
  prefix_caching: boolean;
  weight_type: WeightType;
  weights_gib: number;
  overhead_gib: number | null;
  kv_gib: Range | null;
  kv_method: 'estimate' | 'logged' | 'unknown';
  kv_blocks: Range | null;
  /** As in the "GPU KV cache size" line of this version of vLLM. */
  kv_tokens: number | null;
  /** Fractional, as in vLLM's "Maximum concurrency" line. */
  concurrent_requests: number | null;
  whole_requests: Range | null;
  /** What the pool holds, whatever the model's own limit. */
  longest_context: Range | null;
  /** vLLM runs no more requests at once than this, whatever the pool holds. */
  max_sequences: number;
  verdict: Verdict;
  /** The index of the stage that the pool is taken from. */
  limiting_stage: number;
  stages: Stage[];
}

/** vLLM keeps one block back as its null block. */
export const usableBlocks = (blocks: number): number => Math.max(0, blocks - 1);

/** The KV memory of one request of `tokens` tokens, and how many such requests fit at once. */
export function capacityOf(model: Architecture, given: Setup, tokens: number): Capacity {
  checkSplit(model, given);
  const setup = withDefaults(model, given);
  const layout = layoutOf(model, setup);
  const byKind = blocksFor(layout, tokens);
  const requestBlocks = sumOf(byKind);
  const stages = stagesOf(model, setup, layout, requestBlocks);

  // Every stage has the same number of blocks: as many as the one with the fewest can hold.
  const blocksAt = (end: keyof Range): number[] =>
    stages.map(({ kv_gib }, stage) => Math.floor(((kv_gib?.[end] ?? 0) * GIB) / layout.blockBytes[stage]!));
  const fewestAt = (end: keyof Range): number => setup.kvBlocks ?? Math.min(...blocksAt(end));
  const limiting = limitingStage(stages, blocksAt('estimate'));
  const { kv_gib: pool, weights_gib, overhead_gib } = stages[limiting]!;
  const blocks = pool && { low: fewestAt('low'), estimate: fewestAt('estimate'), high: fewestAt('high') };
  const whole = blocks && mapRange(blocks, (count) => Math.floor(usableBlocks(count) / requestBlocks));

  const growing = layout.groups.full > 0 ? 'full' : 'sliding';
  const growingLayers = Math.max(
    ...stages.map(
      ({ first_layer, layers }) =>
        model.layerKinds.slice(first_layer, first_layer + layers).filter((kind) => kind === growing).length,
    ),
  );
  return {
    bytes_per_token_per_gpu: growingLayers * layout.tokenBytes,
    kv_heads_per_gpu: kvHeadsPerGpu(model, setup.tp),
    layers_per_gpu: growingLayers,
    block_size: layout.blockSize,
    request_tokens: tokens,
    request_blocks: requestBlocks,
    request_blocks_by_kind: byKind,
    request_gib: Math.max(...stages.map(({ request_gib }) => request_gib)),
    utilization: setup.utilization,
    prefix_caching: setup.prefixCaching,
    weight_type: setup.weightType,
    weights_gib,
    overhead_gib,
    kv_gib: pool,
    kv_method: (setup.kvGib ?? setup.kvBlocks) !== undefined ? 'logged' : pool ? 'estimate' : 'unknown',
    kv_blocks: blocks,
    kv_tokens: blocks && loggedTokens(layout, setup, blocks.estimate, setup.window ?? tokens),
    concurrent_requests: blocks && blocks.estimate / requestBlocks,
    whole_requests: whole,
    longest_context:
      blocks && mapRange(blocks, (count) => longestRequest(layout, usableBlocks(count), LIMITS.windowTokens)),
    max_sequences: setup.maxSequences,
    verdict: verdictOf(blocks, whole),
    limiting_stage: limiting,
    stages,
  };
}

/** Of stages with equally few blocks, the one with the most weights. */
function limitingStage(stages: Stage[], blocks: number[]): number {
  const order = [...stages.keys()].sort(
    (a, b) => blocks[a]! - blocks[b]! || stages[b]!.weights_gib - stages[a]!.weights_gib,
  );
  return order[0]!;
}

function loggedTokens(layout: CacheLayout, { vllmVersion }: FullSetup, blocks: number, window: number): number {
  if (vllmHas('tokensFromConcurrency', vllmVersion))
    return Math.floor((blocks * window) / sumOf(blocksFor(layout, window)));
  return Math.floor(blocks / sumOf(layout.groups)) * layout.blockSize;
}

function verdictOf(blocks: Range | null, whole: Range | null): Verdict {
  if (!blocks || !whole) return 'unknown';
  if (blocks.high === 0) return 'no_room';
  return whole.high === 0 ? 'request_too_long' : whole.low === 0 ? 'unsure' : 'fits';
}
