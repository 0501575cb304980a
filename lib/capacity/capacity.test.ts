import { expect, test } from 'vitest';
import { problemFrom } from '../testing/engine';
import { capacityOf } from './capacity';
import { findGpu } from './gpus';
import { findSizedModel } from './known-models';
import { stageRanges } from './setup';

const capacity = (model, setup, tokens = 4096) =>
  capacityOf(findSizedModel(model).architecture, { tp: 1, ...setup }, tokens);

test.each([
  ['Qwen3-8B', {}, 147_456],
  ['Qwen3-0.6B', {}, 114_688],
  ['Qwen3-8B', { kvBytes: 1 }, 73_728],
  ['Qwen3-8B', { tp: 2, pp: 2 }, 36_864],
  ['Qwen3-235B-A22B', { tp: 4 }, 48_128],
  ['Qwen3-235B-A22B', { tp: 8 }, 48_128],
  ['DeepSeek-V3', { tp: 8 }, 70_272],
  ['Qwen3.5-27B', {}, 65_536],
  ['gpt-oss-20b', {}, 24_576],
])('%s with %j takes %d bytes a token on each GPU', (model, setup, bytes) => {
  expect(capacity(model, setup).bytes_per_token_per_gpu).toBe(bytes);
});

test('a logged pool gives the logged capacity', () => {
  const found = capacity('Qwen3-8B', { kvGib: 57.5 }, 8192);
  expect(found.kv_tokens / 418_688).toBeCloseTo(1, 3);
  expect(found.concurrent_requests).toBeCloseTo(51.11, 1);
  expect(found.whole_requests).toEqual({ low: 51, estimate: 51, high: 51 });
});

test('a request takes whole blocks', () => {
  expect([16, 17].map((tokens) => capacity('Qwen3-8B', {}, tokens).request_blocks)).toEqual([1, 2]);
});

test('with no GPU the pool is unknown, and with too small a one it is empty', () => {
  expect(capacity('Qwen3-32B', {})).toMatchObject({ kv_gib: null, kv_tokens: null, concurrent_requests: null });
  expect(capacity('Qwen3-32B', { gpu: findGpu('L4') })).toMatchObject({
    kv_gib: { low: 0, high: 0 },
    concurrent_requests: 0,
  });
});

test('a split that vLLM refuses is refused', () => {
  expect([3, 5, 16].map((tp) => problemFrom(() => capacity('Qwen3-14B', { tp })).code)).toEqual([
    'bad_tp',
    'bad_tp',
    'bad_tp',
  ]);
});

test('a GPU is found in any spelling, but an ambiguous name is not guessed', () => {
  expect(['h100', 'NVIDIA A100-SXM4-80GB', '4090', 'l4', 'a100', 'rtx'].map((name) => findGpu(name)?.name)).toEqual([
    'H100 80GB',
    'A100 80GB',
    'RTX 4090',
    'L4',
    undefined,
    undefined,
  ]);
});

test('leftover layers go to the stages before the last', () => {
  expect(stageRanges(94, 4).map(({ start, end }) => end - start)).toEqual([23, 24, 24, 23]);
  expect(problemFrom(() => capacity('Qwen3-8B', { pp: 37 })).code).toBe('bad_pp');
});

test('the stage that samples runs out first, and every stage gets its count of blocks', () => {
  const { stages, limiting_stage, kv_gib, kv_tokens } = capacity('Llama-3.1-8B', { gpu: findGpu('H100'), pp: 2 });
  expect(limiting_stage).toBe(1);
  expect(stages[0].kv_gib.estimate).toBeGreaterThan(kv_gib.estimate);
  expect(kv_tokens).toBe(capacity('Llama-3.1-8B', { pp: 2, kvGib: kv_gib.estimate }).kv_tokens);
});

test('a sliding layer stops growing at its window and the batches in flight', () => {
  const blocks = (vllmVersion, tokens) => capacity('gpt-oss-20b', { vllmVersion }, tokens).request_blocks_by_kind;
  expect(blocks('0.12.0', 16_384)).toEqual({ full: 1024, sliding: 137, state: 0 });
  expect(blocks('0.12.0', 160)).toEqual({ full: 10, sliding: 11, state: 0 });
  expect(blocks('0.32.0', 16_384).sliding).toBe(265);
});

test('a hybrid model’s block grows to hold its state, which prefix caching keeps twice', () => {
  expect(capacity('Qwen3.6-27B', {})).toMatchObject({ block_size: 784, request_blocks_by_kind: { full: 6, state: 6 } });
  expect(capacity('Qwen3.6-27B', { kvBytes: 1, prefixCaching: false })).toMatchObject({
    block_size: 1568,
    request_blocks_by_kind: { full: 3, state: 3 },
  });
  expect(capacity('Qwen3-Next-80B-A3B', { tp: 2, vllmVersion: '0.10.2' })).toMatchObject({
    block_size: 544,
    prefix_caching: false,
  });
});

test('the verdict follows the range', () => {
  const verdict = (gpu, tokens) => capacity('Qwen3-14B', { gpu: gpu && findGpu(gpu) }, tokens).verdict;
  expect([verdict('L40S', 4096), verdict('5090', 4096), verdict('5090', 40_960), verdict('L4', 1), verdict()]).toEqual([
    'fits',
    'unsure',
    'request_too_long',
    'no_room',
    'unknown',
  ]);
});

test('the longest context fits, and one token more does not', () => {
  for (const model of ['Qwen3-8B', 'gemma-3-27b', 'Qwen3.5-27B']) {
    const fitting = (tokens) => capacity(model, { kvGib: 5 }, tokens).whole_requests.estimate;
    const longest = capacity(model, { kvGib: 5 }).longest_context.estimate;
    expect([fitting(longest), fitting(longest + 1)], model).toEqual([1, 0]);
  }
});

// Public logs that were found after the overhead was fitted. Keep them out of any later fit.
test.each([
  // model, GPU, settings, window, weights, pool, tokens
  [
    'Llama-3.1-8B',
    'L4',
    { vllmVersion: '0.11.0', utilization: 0.92, maxSequences: 128 },
    32_000,
    14.9889,
    4.75,
    38_944,
  ],
  ['Llama-3.1-8B', 'A100 80GB', { vllmVersion: '0.31.0' }, 131_072, 15, 56.21, 460_496],
  ['Qwen3.6-27B', 'A100 80GB', { vllmVersion: '0.27.1', tp: 2, prefixCaching: false }, 65_536, 25.69, 44.73, 1_407_894],
  ['Qwen3-8B', 'RTX 4090', { vllmVersion: '0.32.0', utilization: 0.9 }, 32_768, 15.27, 5.01, 36_480],
])('%s on %s matches a log that the fit never saw', (model, gpu, settings, window, weights, pool, tokens) => {
  const { kv_gib, weights_gib } = capacity(model, { ...settings, gpu: findGpu(gpu) }, window);
  expect(Math.abs(kv_gib.estimate - pool)).toBeLessThan(1);
  expect(Math.abs(weights_gib / weights - 1)).toBeLessThan(0.01);
  expect(Math.abs(capacity(model, { ...settings, kvGib: pool }, window).kv_tokens / tokens - 1)).toBeLessThan(0.002);
});
