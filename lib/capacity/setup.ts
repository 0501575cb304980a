// How a model is served, and what vLLM assumes for whatever is not said.
import type { Architecture, WeightType } from '../case/architecture';
import { InputError } from '../case/input-error';
import type { Gpu } from './gpus';

export const GIB = 2 ** 30;
export const TP_SIZES = [1, 2, 4, 8, 16];

export interface Setup {
  gpu?: Gpu;
  tp: number;
  pp?: number;
  vllmVersion?: string;
  /** vLLM's `max_model_len`. */
  window?: number;
  maxBatchedTokens?: number;
  maxSequences?: number;
  blockSize?: number;
  kvBytes?: 1 | 2;
  weightType?: WeightType;
  utilization?: number;
  prefixCaching?: boolean;
  /** Per GPU, as logged. Replaces the computed figure. */
  weightsGib?: number;
  /** Per GPU, as logged. Replaces the estimate. */
  kvGib?: number;
  /** As the server counted them. Replaces the count from the pool's size. */
  kvBlocks?: number;
}

type Optional = 'gpu' | 'vllmVersion' | 'window' | 'weightsGib' | 'kvGib' | 'kvBlocks';
export type FullSetup = Required<Omit<Setup, Optional>> & Pick<Setup, Optional>;

/** The first 0.x release of vLLM with each change that moves a figure. */
const SINCE = {
  leanSampler: 12,
  hybridPrefixCaching: 15,
  higherUtilization: 20,
  graphsCounted: 21,
  tokensFromConcurrency: 21,
  overlappingBatches: 26,
  largerBatch: 32,
} as const;

const VERSION = /(\d+)\.(\d+)/;

export const isVersion = (text: string): boolean => VERSION.test(text);

/** No version means a current one, and so does 0.1.dev, which is what a build from source calls itself. */
export function vllmHas(change: keyof typeof SINCE, version: string | undefined): boolean {
  const [, major, minor] = VERSION.exec(version ?? '') ?? [];
  return major !== '0' || version!.includes('0.1.dev') || Number(minor) >= SINCE[change];
}

/** vLLM's defaults for the largest batch follow the card's size. */
export const isLargeGpu = (gpu: Gpu | undefined): boolean => !!gpu && gpu.memoryGib >= 70 && !/a100/i.test(gpu.name);

export function withDefaults(model: Architecture, setup: Setup): FullSetup {
  const { gpu, vllmVersion } = setup;
  const isLargest = (gpu?.memoryGib ?? 0) >= 160 && vllmHas('largerBatch', vllmVersion);
  return {
    ...setup,
    pp: setup.pp ?? 1,
    maxBatchedTokens: setup.maxBatchedTokens ?? (isLargest ? 16_384 : isLargeGpu(gpu) ? 8192 : 2048),
    maxSequences: setup.maxSequences ?? (isLargeGpu(gpu) ? 1024 : 256),
    blockSize: setup.blockSize ?? 16,
    kvBytes: setup.kvBytes ?? 2,
    weightType: setup.weightType ?? model.weightType,
    utilization: setup.utilization ?? (vllmHas('higherUtilization', vllmVersion) ? 0.92 : 0.9),
    prefixCaching: (setup.prefixCaching ?? true) && (!model.state || vllmHas('hybridPrefixCaching', vllmVersion)),
  };
}

/** The tensor-parallel sizes that vLLM accepts for a model. */
export function isValidTp({ attentionHeads, kvHeads, latent }: Architecture, tp: number): boolean {
  return attentionHeads % tp === 0 && (!!latent || kvHeads % tp === 0 || tp % kvHeads === 0);
}

export function checkSplit(model: Architecture, { tp, pp = 1 }: Setup): void {
  if (!isValidTp(model, tp))
    throw new InputError('bad_tp', { tp, heads: model.attentionHeads, kvHeads: model.kvHeads });
  if (pp > model.layers) throw new InputError('bad_pp', { pp, layers: model.layers });
}

/** Past the number of KV heads, each GPU holds a copy of one. MLA has one for all. */
export const kvHeadsPerGpu = ({ kvHeads, latent }: Architecture, tp: number): number =>
  latent ? 1 : Math.max(1, kvHeads / tp);

/** The layers of one pipeline stage. `end` is exclusive. */
export interface LayerRange {
  start: number;
  end: number;
}

/** Layers that do not divide evenly go to the stages before the last, which has the sampler to hold. */
export function stageRanges(layers: number, pp: number): LayerRange[] {
  const firstLarger = pp - 1 - (layers % pp);
  let start = 0;
  return Array.from({ length: pp }, (_, stage) => {
    const count = Math.floor(layers / pp) + (stage >= firstLarger && stage < pp - 1 ? 1 : 0);
    start += count;
    return { start: start - count, end: start };
  });
}
