// What a GPU holds besides the KV cache.
import type { Architecture } from '../case/architecture';
import type { Gpu } from './gpus';

export const GIB = 2 ** 30;

/** BF16 weights on one GPU. With pipeline stages it is the fullest: the first or the last, which hold an embedding. */
export function weightsGib(
  model: Architecture,
  kvHeadsPerGpu: number,
  layersPerGpu: number,
  tp: number,
  pp: number,
): number {
  const { hiddenSize, headDim, attentionHeads, feedForwardSize, vocabularySize, tiedEmbeddings } = model;
  const experts = model.mixture?.experts ?? 1;
  const attention = hiddenSize * headDim * 2 * (attentionHeads / tp + kvHeadsPerGpu);
  const feedForward = (3 * hiddenSize * feedForwardSize * experts) / tp;
  const router = experts > 1 ? hiddenSize * experts : 0;
  const embeddings = ((tiedEmbeddings || pp > 1 ? 1 : 2) * vocabularySize * hiddenSize) / tp;
  return (2 * (layersPerGpu * (attention + feedForward + router) + embeddings)) / GIB;
}

/** vLLM is at 0.x, so its minor number orders its releases. No version means a current one. */
export function isAtLeast(version: string | undefined, minor: number): boolean {
  const [major = 0, actual = 0] = version?.match(/\d+/g)?.map(Number) ?? [Infinity];
  return major > 0 || actual >= minor;
}

/**
 * Activations, communication buffers and CUDA graphs. vLLM measures these at start-up; the terms here are read off its
 * logs, and docs/capacity.md says how well they hold.
 */
export function overheadGib(
  model: Architecture,
  gpu: Gpu,
  tp: number,
  version?: string,
  maxBatchedTokens?: number,
): number {
  // vLLM's defaults for the largest batch follow the card's size.
  const isLarge = gpu.memoryGib >= 70 && !gpu.name.startsWith('A100');
  const logitsGib = ((isLarge ? 1024 : 256) * model.vocabularySize * 4) / GIB;
  const sampling = logitsGib * (isAtLeast(version, 12) ? 3.7 : 9.5);
  const batchTokens = maxBatchedTokens ?? (isLarge ? 8192 : 2048);
  const forward = (batchTokens * 2 * (4 * model.hiddenSize + (3 * model.feedForwardSize) / tp)) / GIB;
  const communication = tp > 1 ? (isLarge ? 1.8 : 0.5) : 0;
  const graphs = isAtLeast(version, 21) ? 0.8 : 0;
  return Math.max(sampling, forward) + 0.2 + communication + graphs;
}
