// What each GPU holds, and the pool that this leaves for the cache.
import type { Architecture } from '../case/architecture';
import type { CacheLayout } from './cache-layout';
import { overheadOf, totalOf, type Overhead } from './overhead';
import { GIB, stageRanges, type FullSetup } from './setup';
import { weightsGib } from './weights';

export interface Range {
  low: number;
  estimate: number;
  high: number;
}

/** Any one GPU of a pipeline stage: the stage's tensor-parallel GPUs are alike. */
export interface Stage {
  first_layer: number;
  layers: number;
  weights_gib: number;
  /** Null once the pool is measured, as well as without a GPU. */
  overhead: Overhead | null;
  overhead_gib: number | null;
  kv_gib: Range | null;
  request_gib: number;
}

const POOL_UNCERTAINTY_GIB = 2;
/** Builds differ in which layers they leave unquantised, and in their padding. */
const QUANTISED_WEIGHTS_UNCERTAINTY = 0.05;

export function mapRange({ low, estimate, high }: Range, change: (value: number) => number): Range {
  return { low: change(low), estimate: change(estimate), high: change(high) };
}

export function stagesOf(model: Architecture, setup: FullSetup, layout: CacheLayout, requestBlocks: number): Stage[] {
  const ranges = stageRanges(model.layers, setup.pp);
  const computed = ranges.map((range) => weightsGib(model, setup, range));
  return ranges.map(({ start, end }, stage) => {
    const blockGib = layout.blockBytes[stage]! / GIB;
    // A log gives the first stage's weights.
    const weights =
      setup.weightsGib === undefined ? computed[stage]! : setup.weightsGib * (computed[stage]! / computed[0]!);
    const measured = setup.kvGib ?? (setup.kvBlocks === undefined ? undefined : setup.kvBlocks * blockGib);
    const overhead = setup.gpu && measured === undefined ? overheadOf(model, setup, end === model.layers) : null;
    return {
      first_layer: start,
      layers: end - start,
      weights_gib: weights,
      overhead,
      overhead_gib: overhead && totalOf(overhead),
      kv_gib:
        measured === undefined
          ? overhead && estimatedPool(setup, weights, totalOf(overhead))
          : { low: measured, estimate: measured, high: measured },
      request_gib: requestBlocks * blockGib,
    };
  });
}

function estimatedPool(setup: FullSetup, weights: number, overhead: number): Range {
  const afterWeights = setup.gpu!.memoryGib * setup.utilization - weights;
  const estimate = afterWeights - overhead;
  const isRough = setup.weightsGib === undefined && setup.weightType !== 'bf16';
  const low = estimate - POOL_UNCERTAINTY_GIB - (isRough ? weights * QUANTISED_WEIGHTS_UNCERTAINTY : 0);
  const high = Math.min(afterWeights, estimate + POOL_UNCERTAINTY_GIB);
  return mapRange({ low, estimate, high }, (gib) => Math.max(0, gib));
}
