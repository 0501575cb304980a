// Reads vLLM's /metrics, where the cache's configuration is in the labels of one gauge.
import { InputError } from '../case/input-error';
import { kvBytesOf, readingSchema, type Reading } from './reading';

export const CACHE_METRIC = 'vllm:cache_config_info';

/** Some exporters write the colon as an underscore. */
const SERIES = /vllm[:_]cache_config_info\{(.{0,4000})\}/g;
const LABEL = /\b(\w{1,80})="([^"]*)"/g;

export function readMetrics(text: string): Reading {
  const series = [...text.matchAll(SERIES)]
    .map(([, labels]) => new Map([...labels!.matchAll(LABEL)].map(([, name, value]) => [name, value])))
    .filter((labels) => Number(labels.get('num_gpu_blocks')) > 0);
  const [labels] = series;
  if (!labels) throw new InputError('metrics_have_no_pool');
  const engines = new Set(series.map((each) => each.get('engine'))).size;
  const number = (name: string): number => Number(labels.get(name));
  const prefixCaching = labels.get('enable_prefix_caching');
  return readingSchema.parse({
    source: 'metrics',
    // With data parallelism, every engine's series carries the sum over all of them.
    kvBlocks: Math.max(1, Math.floor(number('num_gpu_blocks') / engines)),
    blockSize: number('block_size'),
    kvBytes: kvBytesOf(labels.get('cache_dtype')),
    utilization: number('gpu_memory_utilization'),
    prefixCaching: prefixCaching === 'True' ? true : prefixCaching === 'False' ? false : undefined,
    model: /model_name="([^"]{1,300})"/.exec(text)?.[1],
  });
}
