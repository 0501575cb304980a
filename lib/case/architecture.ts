// The shape of a model, as far as it decides the memory that the model takes.

/** What a layer keeps for a request: every token, the latest tokens, a state of fixed size, or nothing. */
export type LayerKind = 'full' | 'sliding' | 'state' | 'none';

export const WEIGHT_TYPES = ['bf16', 'fp8', 'int4'] as const;
export type WeightType = (typeof WEIGHT_TYPES)[number];

export interface Mixture {
  experts: number;
  expertSize: number;
  /** Of the experts that every token passes through, together. */
  sharedSize: number;
  /** Layers that have an ordinary feed-forward block instead. */
  denseLayers: number;
}

/** Multi-head latent attention (MLA), which caches one compressed vector for all heads. */
export interface Latent {
  kvRank: number;
  queryRank?: number;
  ropeDim: number;
  plainDim: number;
  valueDim: number;
  /** Of the key that sparse attention caches as well, to choose tokens by. */
  indexDim?: number;
}

/** A linear-attention or Mamba layer. */
export interface State {
  innerSize: number;
  convolutionChannels: number;
  convolutionKernel: number;
  /** Values that the recurrence holds for each inner channel. */
  depth: number;
  isFloat32: boolean;
}

/** Plain data, so that it can be stored and sent to the worker. */
export interface Architecture {
  layers: number;
  layerKinds: LayerKind[];
  hiddenSize: number;
  attentionHeads: number;
  kvHeads: number;
  headDim: number;
  /** The query projection is doubled, to gate the output. */
  hasAttentionGate: boolean;
  feedForwardSize: number;
  /** Three with a gate, as in nearly every recent model. */
  feedForwardMatrices: 2 | 3;
  vocabularySize: number;
  tiedEmbeddings: boolean;
  weightType: WeightType;
  /** As in gpt-oss, whose attention stays in BF16. */
  onlyExpertsQuantised: boolean;
  window?: number;
  /** Rows of the tables of rotations that vLLM loads with the weights. */
  rotaryPositions: number;
  slidingWindow?: number;
  mixture?: Mixture;
  latent?: Latent;
  state?: State;
  visionParameters?: number;
}
