// The same model and request on other hardware, or at other lengths.
import type { Architecture } from '../case/architecture';
import { capacityOf, type Capacity } from './capacity';
import type { Gpu } from './gpus';
import type { Range } from './pool';
import { isValidTp, withDefaults, type Setup } from './setup';

const MOST_TP_IN_A_MACHINE = 8;
const MOST_STAGES = 4;
/** Quantised weights come in blocks of this many, which cannot be split between GPUs. */
const QUANTISATION_BLOCK = 128;

/** A measured pool belongs to the hardware that it was measured on. */
const unmeasured = (setup: Setup): Setup => ({ ...setup, kvGib: undefined, kvBlocks: undefined });

export interface GpuRow {
  gpu: Gpu;
  capacity: Capacity;
}

export function onEachGpu(model: Architecture, setup: Setup, tokens: number, gpus: Gpu[]): GpuRow[] {
  return gpus.map((gpu) => ({
    gpu,
    capacity: capacityOf(model, gpu.name === setup.gpu?.name ? setup : { ...unmeasured(setup), gpu }, tokens),
  }));
}

export interface CurvePoint extends Range {
  tokens: number;
}

const CURVE_START = 512;

/** Whole requests at once, at lengths up to `longest` that are evenly spaced on a log scale, and at `tokens`. */
export function concurrencyCurve(model: Architecture, setup: Setup, tokens: number, longest: number): CurvePoint[] {
  const first = Math.floor(Math.log2(Math.max(1, Math.min(CURVE_START, tokens))));
  const steps = Math.max(0, Math.ceil(4 * (Math.log2(Math.max(longest, tokens)) - first)));
  const spaced = Array.from({ length: steps }, (_, step) => Math.round(2 ** (first + step / 4)));
  return [...new Set([...spaced, Math.max(1, tokens), longest])]
    .sort((a, b) => a - b)
    .flatMap((length) => {
      const { whole_requests } = capacityOf(model, setup, length);
      return whole_requests ? [{ tokens: length, ...whole_requests }] : [];
    });
}

/** Identical servers that share the users between them. */
export interface Fleet {
  setup: Setup & { gpu: Gpu; pp: number };
  copies: number;
  gpus: number;
  /** Over all copies, at the low end of the range. */
  users: number;
}

function splitsOf(model: Architecture, isQuantised: boolean): { tp: number; pp: number }[] {
  const width = model.mixture?.expertSize ?? model.feedForwardSize;
  const cutsBlocks = (tp: number): boolean =>
    isQuantised && width % QUANTISATION_BLOCK === 0 && width % (tp * QUANTISATION_BLOCK) !== 0;
  const sizes = [1, 2, 4, MOST_TP_IN_A_MACHINE].filter((tp) => isValidTp(model, tp) && !cutsBlocks(tp));
  // Pipeline stages add no speed to a request, so they come in only where tensor parallelism ends.
  const stages = Array.from({ length: Math.min(MOST_STAGES, model.layers) - 1 }, (_, index) => index + 2);
  return [...sizes.map((tp) => ({ tp, pp: 1 })), ...stages.map((pp) => ({ tp: sizes.at(-1)!, pp }))];
}

function fleetOf(model: Architecture, setup: Fleet['setup'], tokens: number, users: number): Fleet | undefined {
  const { whole_requests, longest_context, max_sequences } = capacityOf(model, setup, tokens);
  const each = Math.min(whole_requests!.low, max_sequences);
  // vLLM does not start unless one request as long as its window fits.
  if (each === 0 || longest_context!.low < (setup.window ?? tokens)) return undefined;
  const copies = Math.ceil(users / each);
  // Nor does it start a hybrid model with more sequences than it has blocks for.
  const maxSequences = model.state ? each : setup.maxSequences;
  return { setup: { ...setup, maxSequences }, copies, gpus: copies * setup.tp * setup.pp, users: copies * each };
}

/** For each card, the fewest that hold `users` requests at the low end of the range. Fewest cards first, then smallest. */
export function fleetsFor(model: Architecture, setup: Setup, tokens: number, users: number, gpus: Gpu[]): Fleet[] {
  const splits = splitsOf(model, withDefaults(model, setup).weightType !== 'bf16');
  const fleets = gpus.flatMap((gpu) => {
    const candidates = splits.flatMap((split) => {
      const isSameSplit = split.tp === setup.tp && split.pp === (setup.pp ?? 1);
      const weightsGib = isSameSplit ? setup.weightsGib : undefined;
      const base = isSameSplit && gpu.name === setup.gpu?.name ? setup : unmeasured(setup);
      return fleetOf(model, { ...base, ...split, gpu, weightsGib }, tokens, users) ?? [];
    });
    return candidates.sort((a, b) => a.gpus - b.gpus || a.setup.pp - b.setup.pp || b.users - a.users).slice(0, 1);
  });
  return fleets.sort((a, b) => a.gpus - b.gpus || a.setup.gpu.memoryGib - b.setup.gpu.memoryGib);
}
