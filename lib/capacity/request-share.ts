// What one request's cache is spent on, and what requests save by sharing their start.
import { LAYERS, longestOutput, type Layer, type Plan } from '../case/plan';
import type { Span } from '../chat/prompt-tokens';
import { usableBlocks, type Capacity } from './capacity';
import { mapRange, type Range } from './pool';

export interface Share {
  part: Layer | 'thinking' | 'answer' | 'rounding' | 'state';
  /** Null for a state, whose size does not depend on tokens. */
  tokens: number | null;
  gib: number;
}

/** A request at its longest. */
export const requestTokens = (plan: Plan): number => plan.input_tokens + longestOutput(plan);

/** The shares add up to `request_gib`. Attention's blocks are divided by tokens. */
export function sharesOf(plan: Plan, capacity: Capacity): Share[] {
  const { request_gib, request_blocks, request_blocks_by_kind, request_tokens, block_size } = capacity;
  const stateGib = (request_gib * request_blocks_by_kind.state) / request_blocks;
  const slots = Math.max(1, Math.ceil(request_tokens / block_size)) * block_size;
  const share = (part: Share['part'], tokens: number): Share => ({
    part,
    tokens,
    gib: ((request_gib - stateGib) * tokens) / slots,
  });
  const thinking = Math.min(plan.thinking_reserve, longestOutput(plan));
  const shares: Share[] = [
    ...LAYERS.map((layer) => share(layer, plan.layers[layer])),
    share('thinking', thinking),
    share('answer', longestOutput(plan) - thinking),
    share('rounding', slots - request_tokens),
    { part: 'state', tokens: null, gib: stateGib },
  ];
  return shares.filter(({ gib }) => gib > 0);
}

const STANDING_LAYERS: Layer[] = ['persona', 'rules', 'system', 'template'];

/** The tokens before the first thing that is chosen or written for this question. */
export function standingPrefix(spans: Span[], hasFixedTools: boolean): number {
  const first = spans.find(({ layer }) => !STANDING_LAYERS.includes(layer) && !(hasFixedTools && layer === 'tools'));
  return first?.tokenStart ?? spans.at(-1)?.tokenEnd ?? 0;
}

export interface PrefixGain {
  /** Of the prefix, in whole blocks. */
  cached_tokens: number;
  saved_gib: number;
  whole_requests: Range | null;
}

/** Only whole blocks of full-attention layers are counted as shared, and the last token is always computed anew. */
export function prefixGainOf(
  capacity: Capacity,
  prefixTokens: number,
  inputTokens = capacity.request_tokens,
): PrefixGain {
  const { block_size, request_blocks, request_blocks_by_kind, request_tokens, request_gib, kv_blocks } = capacity;
  const reused = capacity.prefix_caching ? Math.max(0, Math.min(prefixTokens, inputTokens - 1)) : 0;
  const perGroup = Math.floor(reused / block_size);
  const shared = (perGroup * request_blocks_by_kind.full) / Math.max(1, Math.ceil(request_tokens / block_size));
  const atOnce = (blocks: number): number =>
    Math.floor(Math.max(0, usableBlocks(blocks) - shared) / (request_blocks - shared));
  return {
    cached_tokens: perGroup * block_size,
    saved_gib: (request_gib * shared) / request_blocks,
    whole_requests: kv_blocks && mapRange(kv_blocks, atOnce),
  };
}
