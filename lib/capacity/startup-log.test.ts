import { describe, expect, test } from 'vitest';
import { problemFrom } from '../testing/engine';
import { cacheMetrics, DENSE_LOG, HYBRID_LOG } from '../testing/startup-logs';
import { capacityOf } from './capacity';
import { decodeText } from './file-text';
import { findSizedModel } from './known-models';
import { readMetrics } from './metrics';
import { gpuOfReading, statedSettings, withReading } from './reading';
import { isStartupLog, readStartupLog } from './startup-log';

const clean = readStartupLog(DENSE_LOG);
const eachLine = (change) => DENSE_LOG.trim().split('\n').map(change).join('\n');

test('a log gives the setup and the pool', () => {
  expect(clean).toEqual({
    source: 'log',
    model: 'Qwen/Qwen3-14B',
    vllmVersion: '0.29.0',
    tp: 1,
    pp: 1,
    window: 40_960,
    kvBytes: 2,
    utilization: 0.92,
    prefixCaching: true,
    weightsGib: 27.52,
    kvGib: 11.06,
    kvTokens: 72_496,
    concurrency: 1.77,
  });
});

test.each(
  Object.entries({
    'CRLF line ends': DENSE_LOG.replaceAll('\n', '\r\n'),
    colours: DENSE_LOG.replace(/(?<= )[\d,.]+(?= (GiB|tokens))/g, '\x1b[1;36m$&\x1b[0m'),
    'colours that lost their escape': DENSE_LOG.replace(/(?<= )[\d,.]+(?= (GiB|tokens))/g, '[1;36m$&[0;0m'),
    'a container’s prefixes': eachLine((line) => `vllm-1  | 2026-09-20T10:00:00.123456789Z ${line}`),
    'JSON lines': eachLine((line) => JSON.stringify({ log: `\x1b[32m${line}\n`, stream: 'stdout' })),
    'wrapped lines': DENSE_LOG.replace(/(.{30,}?) /g, '$1\n    '),
    'an earlier start': HYBRID_LOG.replace('(Worker_TP0 pid=3) INFO 08-13 11:39:21', '') + DENSE_LOG,
    'an earlier start that was interrupted': HYBRID_LOG.split('\n').slice(0, 5).join('\n') + '\n^C\n' + DENSE_LOG,
    'an earlier start that failed': `${DENSE_LOG.split('\n').slice(0, 4).join('\n')}\nAvailable KV cache memory: -1.2 GiB\nValueError: No available memory for the cache blocks.\n${DENSE_LOG}`,
    'a rank with more room': DENSE_LOG.replace(/.*Available.*\n/, (line) => line + line.replace('11.06', '11.52')),
  }),
)('a log with %s reads like a clean one', (_name, text) => {
  expect(readStartupLog(text)).toEqual(clean);
});

test('a file in UTF-16 is refused as such', () => {
  expect(() => decodeText(Buffer.from(`\ufeff${DENSE_LOG}`, 'utf16le'))).toThrow('not_utf8');
});

test('of two bare results, the later counts', () => {
  const result = (gib) =>
    `Available KV cache memory: ${gib} GiB\nMaximum concurrency for 100 tokens per request: 2.00x\n`;
  expect(readStartupLog(result(1) + result(2)).kvGib).toBe(2);
});

test('the wording of old versions is read', () => {
  const text = `Loading model weights took 14.9888 GB
the current vLLM instance can use total_gpu_memory (23.58GiB) x gpu_memory_utilization (0.90) = 21.22GiB
the rest of the memory reserved for KV Cache is 3.81GiB.
# GPU blocks: 1952, # CPU blocks: 2048
Maximum concurrency for 20000 tokens per request: 1.56x`;
  expect(readStartupLog(text)).toMatchObject({
    weightsGib: 14.9888,
    gpuGib: 23.58,
    utilization: 0.9,
    kvGib: 3.81,
    kvBlocks: 1952,
    window: 20_000,
  });
});

test('a start that failed for its window still gives its pool', () => {
  const text = `ValueError: To serve at least one request with the model's max seq len (40960), (5.62 GiB KV cache is needed, which is larger than the available KV cache memory (4.89 GiB).`;
  expect(readStartupLog(text)).toMatchObject({ kvGib: 4.89, window: 40_960, didNotStart: true });
});

const opening = DENSE_LOG.split('\n').slice(0, 3).join('\n');
test.each([
  [' \n', 'empty_input'],
  ['INFO: Application startup complete.', 'log_has_no_pool'],
  [DENSE_LOG + opening, 'log_last_start_unfinished'],
  ['Available KV cache memory: -0.52 GiB', 'log_has_no_room'],
  [`${opening}\ntorch.OutOfMemoryError: CUDA out of memory.`, 'log_out_of_memory'],
  ['Free memory on device (2.1/79.25 GiB) on startup is less than desired GPU memory utilization', 'log_gpu_busy'],
  [DENSE_LOG.replace('kv_cache_dtype=auto', 'kv_cache_dtype=nvfp4'), 'kv_type_not_modelled'],
  [cacheMetrics('None'), 'metrics_have_no_pool'],
])('unusable text %# names its cause', (text, code) => {
  expect(problemFrom(() => readStartupLog(text)).code).toBe(code);
});

test('a request that quotes a log is not taken for one', () => {
  expect([DENSE_LOG, JSON.stringify({ messages: [{ content: DENSE_LOG }] })].map(isStartupLog)).toEqual([true, false]);
});

test('metrics give one engine’s blocks, pasted or fetched', () => {
  expect(readMetrics(cacheMetrics(9000, 2))).toMatchObject({
    source: 'metrics',
    kvBlocks: 4500,
    blockSize: 16,
    utilization: 0.9,
    model: 'chat',
  });
  expect(readStartupLog(cacheMetrics(9000))).toEqual(readMetrics(cacheMetrics(9000)));
});

describe('a reading replaces the estimate', () => {
  function measured(name, reading, tokens = reading.window) {
    const { architecture } = findSizedModel(name);
    const given = { tp: 1, window: reading.window, ...statedSettings(reading, architecture) };
    const { setup, disagrees } = withReading(architecture, given, reading);
    return { ...capacityOf(architecture, setup, tokens), disagrees };
  }

  test('with the server’s own count of tokens', () => {
    expect(measured('Qwen3-14B', clean)).toMatchObject({ kv_method: 'logged', kv_tokens: 72_496, disagrees: false });
    const hybrid = measured('Qwen3.6-27B', readStartupLog(HYBRID_LOG));
    expect(hybrid).toMatchObject({ kv_tokens: 1_407_894, block_size: 784, disagrees: false });
    expect(hybrid.concurrent_requests).toBeCloseTo(21.48, 2);
  });

  test('in the older meaning of that count too', () => {
    const text =
      'GPU KV cache size: 130,304 tokens\nMaximum concurrency for 8,192 tokens per request: 15.88x max_num_batched_tokens=8192';
    expect(measured('gemma-3-12b-it', readStartupLog(text)).concurrent_requests).toBeCloseTo(15.88, 2);
  });

  test('and says so when it is another model’s', () => {
    expect(measured('Qwen3-32B', clean).disagrees).toBe(true);
  });

  test('unless a hybrid model’s tokens come with no window', () => {
    const reading = readStartupLog('GPU KV cache size: 1,407,894 tokens');
    expect(problemFrom(() => measured('Qwen3.6-27B', reading, 100)).code).toBe('log_lacks_window');
  });
});

test('a GPU is known by its memory only when one card has that much', () => {
  const names = [79.25, 79.18, 94.97, 15.5, undefined].map((gpuGib) => gpuOfReading({ gpuGib }, 'other')?.name);
  expect(names).toEqual(['A100 80GB', 'H100 80GB', 'other', 'other', undefined]);
});
