// The memory of the weights on one GPU, from the architecture.
import type { Architecture, WeightType } from '../case/architecture';
import { GIB, kvHeadsPerGpu, type FullSetup, type LayerRange } from './setup';

/** A 4-bit weight shares a 16-bit scale and a 4-bit zero point with 127 others. */
const BYTES: Record<WeightType, number> = { bf16: 2, fp8: 1, int4: (4 + 20 / 128) / 8 };

function attentionParameters(model: Architecture, tp: number): number {
  const { hiddenSize, headDim, latent } = model;
  const heads = model.attentionHeads / tp;
  if (!latent) return hiddenSize * headDim * ((model.hasAttentionGate ? 3 : 2) * heads + 2 * kvHeadsPerGpu(model, tp));
  const { kvRank, queryRank, ropeDim, plainDim, valueDim } = latent;
  // Every GPU holds the projections into the latent space whole.
  const down = hiddenSize * ((queryRank ?? 0) + kvRank + ropeDim);
  const up = (queryRank ?? hiddenSize) * (plainDim + ropeDim) + kvRank * (plainDim + valueDim);
  return down + heads * (up + valueDim * hiddenSize);
}

/** Averaged over the layers, since only a few of a mixture's are dense. */
function feedForwardParameters({
  hiddenSize,
  feedForwardSize,
  feedForwardMatrices,
  mixture,
  layers,
}: Architecture): number {
  const denseShare = mixture ? mixture.denseLayers / layers : 1;
  const mixedSize = mixture ? mixture.experts * mixture.expertSize + mixture.sharedSize : 0;
  return feedForwardMatrices * hiddenSize * (denseShare * feedForwardSize + (1 - denseShare) * mixedSize);
}

/** Embeddings, routers and the vision encoder stay in BF16 in a quantised model. */
export function weightsGib(model: Architecture, { tp, weightType }: FullSetup, { start, end }: LayerRange): number {
  const { hiddenSize, state, mixture, layers, layerKinds } = model;
  const kinds = layerKinds.slice(start, end);
  const count = (...wanted: string[]): number => kinds.filter((kind) => wanted.includes(kind)).length;

  const stateParameters = state ? (hiddenSize * (state.convolutionChannels + 2 * state.innerSize)) / tp : 0;
  const mixing = count('full', 'sliding') * attentionParameters(model, tp) + count('state') * stateParameters;
  // Where some layers are feed-forward blocks alone, the others have none.
  const feedForwardLayers = layerKinds.includes('none') ? count('none') : kinds.length;
  const feedForward = (feedForwardLayers * feedForwardParameters(model)) / tp;

  const ends = Number(start === 0) + Number(end === layers);
  const embeddings = ((model.tiedEmbeddings ? Math.min(1, ends) : ends) * model.vocabularySize * hiddenSize) / tp;
  const routers = feedForwardLayers * hiddenSize * (mixture?.experts ?? 0);
  const rotations = model.rotaryPositions * (model.latent?.ropeDim ?? model.headDim);
  const unquantised = embeddings + routers + rotations + (model.visionParameters ?? 0) / tp;

  const bytes = BYTES[weightType];
  return (feedForward * bytes + mixing * (model.onlyExpertsQuantised ? 2 : bytes) + unquantised * 2) / GIB;
}
