import type { Capacity } from '../capacity/capacity';
import type { SizedModel } from '../capacity/known-models';
import type { Range } from '../capacity/pool';
import type { Setup } from '../capacity/setup';
import type { Translate } from './catalogue';

export type Method = 'exact' | 'estimate' | 'measured' | 'unknown';

export interface CapacityRow {
  label: string;
  value: string;
  method: Method;
  working: string;
}

export function rangeText(t: Translate, range: Pick<Range, 'low' | 'high'> | null): string {
  if (!range) return t('methods.unknown');
  const { low, high } = range;
  return low === high ? t('number', { value: low }) : t('capacity.range', { low, high });
}

export const atOnceText = (t: Translate, { whole_requests }: Pick<Capacity, 'whole_requests'>): string =>
  rangeText(t, whole_requests);

/** Of everything that follows from the pool. */
export const poolMethod = ({ kv_method }: Capacity): Method => (kv_method === 'logged' ? 'measured' : kv_method);

export function poolText(t: Translate, { kv_gib: pool }: Capacity): string {
  if (!pool) return t('methods.unknown');
  const { low, high } = pool;
  return low === high ? t('capacity.gib', { value: low }) : t('capacity.gibRange', { low, high });
}

/** The model's own limit, or the server's window where that stretches it. */
export const longestAllowed = (model: SizedModel, { window }: Setup): number =>
  Math.max(model.window ?? Infinity, window ?? 0);

export function longestText(t: Translate, { longest_context: longest }: Capacity, limit: number): string {
  return rangeText(t, longest && { low: Math.min(longest.low, limit), high: Math.min(longest.high, limit) });
}

function tokenWorking(t: Translate, capacity: Capacity, { architecture }: SizedModel, setup: Setup): string {
  const { layers_per_gpu: layers, kv_heads_per_gpu: heads, request_blocks_by_kind: blocks } = capacity;
  const { latent, headDim, kvHeads, slidingWindow = 0 } = architecture;
  if (latent) return t('capacity.perTokenLatent', { layers, bytes: capacity.bytes_per_token_per_gpu / layers });
  let working = t('capacity.perTokenWorking', { layers, heads, size: headDim, bytes: setup.kvBytes ?? 2 });
  if (setup.tp > kvHeads) working = t('capacity.headsCopied', { working, heads: kvHeads, tp: setup.tp });
  if (blocks.full === 0 || blocks.full === capacity.request_blocks) return working;
  return t('capacity.onlyFullLayers', { working, kind: blocks.state > 0 ? 'state' : 'sliding', window: slidingWindow });
}

function requestRows(t: Translate, capacity: Capacity, model: SizedModel, setup: Setup): CapacityRow[] {
  const { request_tokens: tokens, request_blocks: blocks, block_size: size, request_blocks_by_kind: byKind } = capacity;
  return [
    {
      label: t('capacity.perToken'),
      value: t('capacity.bytes', { value: capacity.bytes_per_token_per_gpu }),
      method: 'exact',
      working: tokenWorking(t, capacity, model, setup),
    },
    {
      label: t('capacity.request'),
      value: t('capacity.gib', { value: capacity.request_gib }),
      method: 'exact',
      working:
        byKind.full === blocks
          ? t('capacity.requestWorking', { tokens, blocks, size })
          : t('capacity.requestMixed', { tokens, size, ...byKind }),
    },
  ];
}

function poolRows(t: Translate, capacity: Capacity, setup: Setup): CapacityRow[] {
  const { kv_gib: pool, kv_blocks: blocks, kv_tokens: tokens, weights_gib: weights, overhead_gib: total } = capacity;
  const { overhead } = capacity.stages[capacity.limiting_stage]!;
  const poolRow = { label: t('capacity.pool'), value: poolText(t, capacity), method: poolMethod(capacity) };
  const weightsRow: CapacityRow = {
    label: t('capacity.weights'),
    value: t('capacity.gib', { value: weights }),
    ...(setup.weightsGib === undefined
      ? {
          method: 'estimate',
          working: t('capacity.weightsWorking', { type: t(`capacity.weightTypes.${capacity.weight_type}`) }),
        }
      : { method: 'measured', working: t('capacity.weightsStated') }),
  };
  if (!pool || !blocks || tokens === null) return [weightsRow, { ...poolRow, working: t('capacity.needsGpu') }];
  if (!setup.gpu || !overhead || total === null)
    return [weightsRow, { ...poolRow, working: t('capacity.poolMeasured', { tokens, blocks: blocks.estimate }) }];
  const terms = { memory: setup.gpu.memoryGib, share: capacity.utilization, weights, overhead: total, tokens };
  return [
    weightsRow,
    {
      label: t('capacity.overhead'),
      value: t('capacity.gib', { value: total }),
      method: 'estimate',
      working: t('capacity.overheadWorking', { ...overhead }),
    },
    {
      ...poolRow,
      working: t('capacity.poolWorking', { ...terms, pool: pool.estimate, isEmpty: String(pool.estimate === 0) }),
    },
  ];
}

/** Each figure with the arithmetic behind it. */
export function capacityRows(t: Translate, capacity: Capacity, model: SizedModel, setup: Setup): CapacityRow[] {
  const rows = [...requestRows(t, capacity, model, setup), ...poolRows(t, capacity, setup)];
  const { concurrent_requests: concurrency, longest_context: longest } = capacity;
  if (concurrency === null || !longest) return rows;
  const method = poolMethod(capacity);
  const limit = longestAllowed(model, setup);
  return [
    ...rows,
    {
      label: t('capacity.atOnce'),
      value: atOnceText(t, capacity),
      method,
      working: t('capacity.atOnceWorking', { concurrency }),
    },
    {
      label: t('capacity.longest'),
      value: longestText(t, capacity, limit),
      method,
      working:
        longest.low >= limit ? t('capacity.longestByModel', { tokens: longest.low }) : t('capacity.longestByPool'),
    },
  ];
}
