import type { Architecture } from './architecture';
import { architectureOf } from './architecture-config';

const SIZES = [
  // size, layers, hidden size, heads, KV heads, feed-forward size, experts
  ['0.6B', 28, 1024, 16, 8, 3072, 1],
  ['1.7B', 28, 2048, 16, 8, 6144, 1],
  ['4B', 36, 2560, 32, 8, 9728, 1],
  ['8B', 36, 4096, 32, 8, 12288, 1],
  ['14B', 40, 5120, 40, 8, 17408, 1],
  ['32B', 64, 5120, 64, 8, 25600, 1],
  ['30B-A3B', 48, 2048, 32, 4, 768, 128],
  ['235B-A22B', 94, 4096, 64, 4, 1536, 128],
] as const;

export const QWEN3_SIZES = new Map<string, Architecture>(
  SIZES.map(([size, layers, hiddenSize, attentionHeads, kvHeads, feedForwardSize, experts]) => [
    size,
    architectureOf({
      num_hidden_layers: layers,
      hidden_size: hiddenSize,
      num_attention_heads: attentionHeads,
      num_key_value_heads: kvHeads,
      head_dim: 128,
      intermediate_size: feedForwardSize,
      num_experts: experts,
      vocab_size: 151_936,
      max_position_embeddings: 40_960,
      tie_word_embeddings: ['0.6B', '1.7B', '4B'].includes(size),
    }),
  ]),
);
