// How vLLM lays the cache out. Layers of one kind form groups of equal size, a block holds one group's layers for a
// run of tokens, and all groups draw their blocks from one pool.
import type { Architecture } from '../case/architecture';
import { kvHeadsPerGpu, stageRanges, vllmHas, type FullSetup } from './setup';

const CACHING_KINDS = ['full', 'sliding', 'state'] as const;
export type ByKind = Record<(typeof CACHING_KINDS)[number], number>;

export interface CacheLayout {
  blockSize: number;
  /** Of one token in one attention layer, on one GPU. */
  tokenBytes: number;
  groups: ByKind;
  /** Of one block, on a GPU of each pipeline stage. */
  blockBytes: number[];
  /** The most tokens that a sliding layer holds: its window, and the batches in flight. */
  slidingTokens: number;
  statePages: number;
}

/** Kinds whose counts are closer than this form one group each, and the smaller is padded. */
const NEARLY_EQUAL = 1.5;

export const sumOf = ({ full, sliding, state }: ByKind): number => full + sliding + state;

function tokenBytesOf(model: Architecture, { tp, kvBytes }: FullSetup): number {
  if (!model.latent) return 2 * kvHeadsPerGpu(model, tp) * model.headDim * kvBytes;
  const { kvRank, ropeDim, indexDim } = model.latent;
  if (!indexDim) return (kvRank + ropeDim) * kvBytes;
  // Sparse attention keeps a 4-byte scale for every 128 FP8 values, and never quantises the rotary part.
  const scaled = (values: number): number => values + 4 * Math.ceil(values / 128);
  return (kvBytes === 1 ? scaled(kvRank) : 2 * kvRank) + 2 * ropeDim + scaled(indexDim);
}

function stateBytesOf({ state }: Architecture, tp: number): number {
  if (!state) return 0;
  const convolution = state.convolutionChannels * (state.convolutionKernel - 1) * 2;
  return (convolution + state.innerSize * state.depth * (state.isFloat32 ? 4 : 2)) / tp;
}

export function layoutOf(model: Architecture, setup: FullSetup): CacheLayout {
  const tokenBytes = tokenBytesOf(model, setup);
  // The block grows until one page of it can hold a layer's state.
  const blockSize =
    setup.blockSize * Math.max(1, Math.ceil(stateBytesOf(model, setup.tp) / (setup.blockSize * tokenBytes)));

  const layersByKind = CACHING_KINDS.map((kind) =>
    model.layerKinds.flatMap((each, layer) => (each === kind ? [layer] : [])),
  );
  const counts = layersByKind.map(({ length }) => length).filter(Boolean);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const groupSize = most < fewest * NEARLY_EQUAL ? most : fewest;
  const [full = 0, sliding = 0, state = 0] = layersByKind.map(({ length }) => Math.ceil(length / groupSize));
  // Layers are dealt to their groups in turn, so a stage's share of a kind is spread evenly over them.
  const blockBytes = stageRanges(model.layers, setup.pp).map(({ start, end }) => {
    const slots = [full, sliding, state].map((groups, kind) =>
      Math.ceil(layersByKind[kind]!.filter((layer) => layer >= start && layer < end).length / (groups || 1)),
    );
    return Math.max(1, ...slots) * blockSize * tokenBytes;
  });

  const batches = vllmHas('overlappingBatches', setup.vllmVersion) ? setup.pp + 1 : 1;
  return {
    blockSize,
    tokenBytes,
    groups: { full, sliding, state },
    blockBytes,
    slidingTokens: (model.slidingWindow ?? 1) - 1 + batches * setup.maxBatchedTokens,
    statePages: setup.prefixCaching ? 2 : 1,
  };
}

/** The most blocks that a request of `tokens` tokens holds at one time. */
export function blocksFor({ blockSize, groups, slidingTokens, statePages }: CacheLayout, tokens: number): ByKind {
  const blocksOf = (count: number): number => Math.max(1, Math.ceil(count / blockSize));
  return {
    full: groups.full * blocksOf(tokens),
    // A window seldom starts at the edge of a block, so it spans one more.
    sliding: groups.sliding * (blocksOf(Math.min(tokens, slidingTokens)) + 1),
    state: groups.state * statePages,
  };
}

/** The longest request that `blocks` blocks hold, up to `limit`. */
export function longestRequest(layout: CacheLayout, blocks: number, limit: number): number {
  let [fitting, tooLong] = [0, limit + 1];
  while (tooLong - fitting > 1) {
    const middle = Math.floor((fitting + tooLong) / 2);
    if (sumOf(blocksFor(layout, middle)) <= blocks) fitting = middle;
    else tooLong = middle;
  }
  return fitting;
}
