// Holds the capacity figures to public vLLM start-up logs.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { capacityOf } from '../../lib/capacity/capacity';
import { findGpu, GPUS } from '../../lib/capacity/gpus';
import { findSizedModel } from '../../lib/capacity/known-models';
import { FITTED, overheadOf, totalOf } from '../../lib/capacity/overhead';
import { withDefaults } from '../../lib/capacity/setup';
import { architectureOf } from '../../lib/case/architecture-config';
import { sharedFile } from '../../lib/testing/conformance';

const data = (name) => JSON.parse(readFileSync(sharedFile('data/capacity', `${name}.json`), 'utf8'));
const logs = data('logs');

const models = new Map(logs.map((log) => [log, findSizedModel(log.model)?.architecture]));
const modelOf = (log) => models.get(log);
const isHybrid = (log) => new Set(modelOf(log).layerKinds).size > 1;
const isExpertParallel = (log) => /expert parallel/.test(log.note ?? '');
const gpuOf = (log) => {
  const listed = log.gpu && findGpu(log.gpu);
  return log.gpu_total_gib ? { name: log.gpu ?? '', memoryGib: log.gpu_total_gib, ...listed } : listed || undefined;
};

/** Only what the `capacity` command's flags say, and nothing that the server went on to measure. */
const setupOf = (log) => ({
  gpu: gpuOf(log),
  tp: log.tensor_parallel ?? 1,
  pp: log.pipeline_parallel,
  vllmVersion: log.vllm_version,
  window: log.max_model_len,
  maxBatchedTokens: log.max_num_batched_tokens,
  kvBytes: log.kv_cache_dtype === 'fp8' ? 1 : 2,
  utilization: log.gpu_memory_utilization,
});
const capacityFor = (log, more) => capacityOf(modelOf(log), { ...setupOf(log), ...more }, log.max_model_len);
const givenPool = (log) => capacityFor(log, { kvGib: log.available_kv_gib });

const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
};

function expectWithin(tolerance, chosen, ratioOf) {
  const errors = chosen.map((log) => ({ id: log.id, error: Math.abs(ratioOf(log) - 1) }));
  const largest = Math.max(...errors.map(({ error }) => error));
  console.info(`${errors.length} logs, largest error ${(100 * largest).toFixed(2)}%`);
  expect(errors.length).toBeGreaterThan(1);
  expect(errors.filter(({ error }) => !(error < tolerance))).toEqual([]);
}

test('every architecture on record is found by its name, with the figures on record', () => {
  for (const { arch, layer_type_counts: counts, ...config } of data('models')) {
    const { window, architecture } = findSizedModel(arch);
    const { layers, hiddenSize, attentionHeads, kvHeads, headDim, mixture, latent, state, feedForwardSize } =
      architectureOf(config);
    expect(window, arch).toBe(config.max_position_embeddings);
    expect(architecture, arch).toMatchObject({
      layers,
      hiddenSize,
      attentionHeads,
      kvHeads,
      headDim,
      mixture,
      latent,
      state,
    });
    if (!mixture || mixture.denseLayers > 0) expect(architecture.feedForwardSize, arch).toBe(feedForwardSize);
    // Gemma's embedding is padded past the size on record.
    expect(architecture.vocabularySize / config.vocab_size, arch).toBeCloseTo(1, 3);
    expect(architecture.tiedEmbeddings, arch).toBe(config.tie_word_embeddings ?? architecture.tiedEmbeddings);
    if (counts)
      expect(
        architecture.layerKinds.filter((kind) => kind === 'full'),
        arch,
      ).toHaveLength(counts.full_attention);
    if (counts?.sliding_attention) expect(architecture.slidingWindow, arch).toBe(config.sliding_window);
  }
});

test('the GPUs are those on record', () => {
  const gpus = data('gpus');
  expect(gpus).toHaveLength(GPUS.length);
  for (const { gpu, vllm_total_gib: seen, smi_total_mib: total } of gpus)
    expect(Math.abs(findGpu(gpu).memoryGib - (seen ?? total / 1024 - 0.6)), gpu).toBeLessThan(seen ? 0.01 : 0.2);
});

const withPool = logs.filter((log) => log.available_kv_gib);
const tokensOf = (log) => log.kv_tokens ?? (log.gpu_blocks ? log.gpu_blocks * 16 : log.estimated_max_len);
const uniform = withPool.filter((log) => !isHybrid(log) && tokensOf(log));
const hybrid = withPool.filter(isHybrid);
const tokenRatio = (log) => {
  const capacity = givenPool(log);
  return (log.estimated_max_len ? capacity.longest_context.estimate : capacity.kv_tokens) / tokensOf(log);
};

test('given the pool, token capacity is within 0.2% with full attention or MLA', () =>
  expectWithin(
    0.002,
    uniform.filter((log) => !(log.pipeline_parallel > 1) && !log.estimated_max_len),
    tokenRatio,
  ));

test('given the pool, token capacity is within 2% with pipeline stages', () =>
  expectWithin(
    0.02,
    uniform.filter((log) => log.pipeline_parallel > 1),
    tokenRatio,
  ));

test('given the pool of a start that failed, the longest context is within 0.5%', () =>
  expectWithin(
    0.005,
    uniform.filter((log) => log.estimated_max_len),
    tokenRatio,
  ));

test('given the pool, concurrency is within 1% for hybrid models', () =>
  expectWithin(0.01, hybrid, (log) => givenPool(log).concurrent_requests / log.max_concurrency));

test('given the pool, a hybrid model’s token line and block size are met too', () => {
  expectWithin(0.01, hybrid, tokenRatio);
  for (const log of hybrid.filter((each) => each.attention_block_size))
    expect(givenPool(log).block_size).toBe(log.attention_block_size);
});

const weighed = logs.filter((log) => log.weights_gib && !isExpertParallel(log));
const weightRatio = (log) => capacityFor(log, {}).stages[0].weights_gib / log.weights_gib;

test('computed BF16 weights are within 3% of the logged ones', () =>
  expectWithin(
    0.03,
    weighed.filter((log) => modelOf(log).weightType === 'bf16'),
    weightRatio,
  ));

test('computed FP8 and 4-bit weights are within 5% for most builds', () => {
  const quantised = weighed.filter((log) => modelOf(log).weightType !== 'bf16');
  const errors = quantised.map((log) => Math.abs(weightRatio(log) - 1));
  const close = errors.filter((error) => error < 0.05).length;
  const [middle, largest] = [median(errors), Math.max(...errors)].map((error) => (100 * error).toFixed(1));
  console.info(`${close} of ${errors.length} logs within 5%, median ${middle}%, largest ${largest}%`);
  expect(close / errors.length).toBeGreaterThan(0.75);
});

const complete = withPool.filter((log) => gpuOf(log) && log.weights_gib);

function expectGoodEstimates(label, results) {
  const inside = results.filter(({ isInside }) => isInside).length;
  const middle = median(results.map(({ error }) => Math.abs(error)));
  const outside = results.filter(({ isInside }) => !isInside).map(({ id, error }) => `${id} by ${error.toFixed(1)}`);
  console.info(`${label}: ${inside} of ${results.length} in range, median error ${middle.toFixed(2)} GiB; ${outside}`);
  expect(inside / results.length).toBeGreaterThanOrEqual(0.9);
  expect(middle).toBeLessThanOrEqual(0.6);
}

test('the estimated range holds the logged pool', () => {
  expect(complete).toHaveLength(40);
  const results = complete.map((log) => {
    const { low, estimate, high } = capacityFor(log, { weightsGib: log.weights_gib }).kv_gib;
    expect(high - low).toBeLessThanOrEqual(4.001);
    const logged = log.available_kv_gib;
    return { id: log.id, error: estimate - logged, isInside: low <= logged && logged <= high };
  });
  expectGoodEstimates('as shipped', results);
});

/** A log gives the first pipeline stage's pool. */
function errorUnder(coefficients, log) {
  const setup = withDefaults(modelOf(log), setupOf(log));
  const overhead = totalOf(overheadOf(modelOf(log), setup, setup.pp === 1, coefficients));
  return setup.gpu.memoryGib * setup.utilization - log.weights_gib - overhead - log.available_kv_gib;
}

/** Least absolute error, smoothed near zero, one coefficient at a time. It starts from nothing, not from the shipped fit. */
function fit(training) {
  const usable = training.filter((log) => log.vllm_version && !isExpertParallel(log));
  const loss = (candidate) => usable.reduce((sum, log) => sum + Math.hypot(errorUnder(candidate, log), 0.2), 0);
  let best = Object.fromEntries(Object.keys(FITTED).map((name) => [name, 0]));
  for (let step = 4, least = loss(best); step > 0.005;) {
    const moves = Object.keys(best).flatMap((name) =>
      [step, -step].map((change) => ({ ...best, [name]: Math.max(0, best[name] + change) })),
    );
    const [better] = moves.map((move) => ({ move, value: loss(move) })).sort((a, b) => a.value - b.value);
    if (better.value < least) [best, least] = [better.move, better.value];
    else step /= 2;
  }
  return best;
}

test('the shipped coefficients are what a fit to the logs gives', () => {
  const fitted = fit(complete);
  console.info(fitted);
  for (const [name, value] of Object.entries(FITTED)) expect(Math.abs(fitted[name] - value), name).toBeLessThan(0.1);
});

test('the fit holds on each source when it is made without that source', () => {
  // Logs with no recorded address count as one source, which is the harder test.
  const sourceOf = (log) => log.source.split('/').slice(0, 5).join('/');
  const results = [...new Set(complete.map(sourceOf))].flatMap((source) => {
    const coefficients = fit(complete.filter((log) => sourceOf(log) !== source));
    const errors = complete
      .filter((log) => sourceOf(log) === source)
      .map((log) => ({ id: log.id, error: errorUnder(coefficients, log) }))
      .map((result) => ({ ...result, isInside: Math.abs(result.error) <= 2 }));
    const middle = median(errors.map(({ error }) => Math.abs(error))).toFixed(2);
    console.info(
      `${source}: ${errors.filter(({ isInside }) => isInside).length} of ${errors.length}, median ${middle}`,
    );
    return errors;
  });
  expectGoodEstimates('one source left out', results);
});
