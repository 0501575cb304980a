// What vLLM sets aside besides weights and cache. It measures this at start-up; here it is estimated.
import type { Architecture } from '../case/architecture';
import { GIB, isLargeGpu, vllmHas, type FullSetup } from './setup';

/** Fitted to public start-up logs. `npm run test:shared` fits them again, and docs/capacity.md says how well they hold. */
export const FITTED = {
  /** The sampler's peak, with the little that lies outside PyTorch, in copies of a full batch's logits. */
  logitCopies: 4.2,
  oldLogitCopies: 9.3,
  buffersGib: 1.8,
  graphsGib: 1.0,
};

/** Not fitted: no log of several smaller cards names one whose memory is on record. */
const SMALL_CARD_BUFFERS_GIB = 0.5;

/** In GiB. */
export interface Overhead {
  activations: number;
  buffers: number;
  graphs: number;
}

export const totalOf = ({ activations, buffers, graphs }: Overhead): number => activations + buffers + graphs;

/** Only the last pipeline stage samples. */
export function overheadOf(model: Architecture, setup: FullSetup, isLastStage: boolean, fit = FITTED): Overhead {
  const { gpu, tp, vllmVersion, maxBatchedTokens, maxSequences } = setup;
  const logits = (Math.min(maxSequences, maxBatchedTokens) * model.vocabularySize * 4) / GIB;
  const sampling = logits * (vllmHas('leanSampler', vllmVersion) ? fit.logitCopies : fit.oldLogitCopies);
  const feedForwardSize = model.mixture?.expertSize ?? model.feedForwardSize;
  const forward = (maxBatchedTokens * 2 * (4 * model.hiddenSize + (3 * feedForwardSize) / tp)) / GIB;
  return {
    activations: Math.max(isLastStage ? sampling : 0, forward),
    buffers: tp === 1 ? 0 : isLargeGpu(gpu) ? fit.buffersGib : SMALL_CARD_BUFFERS_GIB,
    graphs: vllmHas('graphsCounted', vllmVersion) ? fit.graphsGib : 0,
  };
}
