import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { describe, expect, test } from 'vitest';
import { capacityOf } from '../../lib/capacity/capacity';
import { findGpu, GPUS } from '../../lib/capacity/gpus';
import { findModel, MODELS } from '../../lib/case/models';
import { conformanceSet, SETS, sharedFile } from '../../lib/testing/conformance';
import { cli, startApp } from '../../lib/testing/processes';
import { chromiumOptions } from '../../scripts/chromium';

const json = (...parts) => JSON.parse(readFileSync(sharedFile(...parts), 'utf8'));

test.each(SETS)('`tokens` gives the expected ids for %s', async (name) => {
  const { code, lines } = await cli(['tokens', sharedFile('data/conformance', `${name}.requests.jsonl`), '--json']);
  expect(code).toBe(0);
  expect(lines().map(({ count, ids }) => ({ count, ids }))).toEqual(
    conformanceSet(name).map(({ ids }) => ({ count: ids.length, ids })),
  );
});

test('the browser’s worker gives the expected ids for all 700 requests', async ({ onTestFinished }) => {
  const [app, browser] = await Promise.all([startApp(), chromium.launch(chromiumOptions())]);
  onTestFinished(() => Promise.all([app.stop(), browser.close()]));
  const page = await browser.newPage();
  // Listens to what the page's own worker answers when a request is pasted.
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener(
          'message',
          ({ data }) => data.value?.value?.inspection && window.onOpened?.([...data.value.value.inspection.prompt.ids]),
        );
      }
    };
  });
  await page.goto(app.url);
  await page.getByTestId('totals').waitFor();
  const all = SETS.flatMap(conformanceSet);
  expect(all).toHaveLength(700);
  for (const { request, ids } of all) {
    const found = await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      return new Promise((resolve) => {
        window.onOpened = resolve;
        document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      });
    }, request);
    expect(found, request).toEqual(ids);
  }
}, 600_000);

test('the requests of the failure reports open, and the healthy ones have their logged count', async () => {
  for (const file of readdirSync(sharedFile('data/failures')).filter((name) => name !== 'expected.json')) {
    const { code, json: output } = await cli(['tokens', sharedFile('data/failures', file), '--json']);
    expect(code, file).toBe(0);
    if (file.startsWith('healthy'))
      expect(output().count, file).toBe(json('data/failures', file).response.usage.prompt_tokens);
  }
});

test('the first article’s prompt file loads unchanged', async () => {
  const article = readFileSync(sharedFile('sources', readdirSync(sharedFile('sources')).sort()[0]), 'utf8');
  const folder = mkdtempSync(path.join(tmpdir(), 'prompts-'));
  mkdirSync(path.join(folder, 'assistant'));
  writeFileSync(
    path.join(folder, 'assistant/v2.1.yaml'),
    /# prompts\/assistant\/v2\.1\.yaml[^]*?\{tool_definitions\}\n/.exec(article)[0],
  );
  const variables = Object.fromEntries(
    ['company_name', 'bot_name', 'domain', 'user_department', 'user_clearance'].map((name) => [name, 'x']),
  );
  const input = JSON.stringify({
    model: 'Qwen3-14B',
    prompt: 'assistant@2.1',
    now: '2026-07-08',
    question: '왜요?',
    variables,
  });
  const plan = (await cli(['plan', '-', '--json', '--prompts', folder], { input })).json();
  expect(plan).toMatchObject({
    status: 'ready',
    output_reserve: 4096,
    caps: { rag_max: 4096 },
    notices: [{ code: 'helper_pending' }],
  });
});

describe('capacity', () => {
  const modelOf = (arch) => findModel(arch.replace('-2507', '-Instruct-2507'));
  const logs = json('data/capacity/logs.json').filter(({ arch }) => modelOf(arch));
  const capacityFor = (log, setup) =>
    capacityOf(
      modelOf(log.arch).architecture,
      { tp: log.tensor_parallel ?? 1, kvBytes: log.kv_cache_dtype === 'fp8' ? 1 : 2, ...setup },
      log.max_model_len,
    );

  test('the architectures and GPUs are those on record', () => {
    const configs = json('data/capacity/models.json').filter(({ arch }) => modelOf(arch));
    expect(new Set(configs.map(({ arch }) => modelOf(arch).architecture)).size).toBe(
      new Set(MODELS.map(({ architecture }) => architecture)).size,
    );
    for (const config of configs) {
      expect(modelOf(config.arch), config.arch).toMatchObject({
        window: config.max_position_embeddings,
        architecture: {
          layers: config.num_hidden_layers,
          hiddenSize: config.hidden_size,
          attentionHeads: config.num_attention_heads,
          kvHeads: config.num_key_value_heads,
          headDim: config.head_dim,
        },
      });
    }
    const gpus = json('data/capacity/gpus.json');
    expect(gpus).toHaveLength(GPUS.length);
    for (const gpu of gpus)
      expect(findGpu(gpu.gpu).memoryGib).toBeCloseTo(gpu.vllm_total_gib ?? gpu.smi_total_mib / 1024 - 0.6, 1);
  });

  test('given a log’s pool, its token capacity is met within 0.2%', () => {
    const errors = logs
      .filter((log) => log.kv_tokens)
      .map((log) => Math.abs(capacityFor(log, { kvGib: log.available_kv_gib }).kv_tokens / log.kv_tokens - 1));
    console.info(`${errors.length} logs, largest error ${(100 * Math.max(...errors)).toFixed(2)}%`);
    expect(Math.max(...errors)).toBeLessThan(0.002);
  });

  test('computed BF16 weights are within 3% of the logged ones', () => {
    const errors = logs
      .filter((log) => log.quantization === 'none')
      .map((log) => Math.abs(capacityFor(log, {}).weights_gib / log.weights_gib - 1));
    console.info(`${errors.length} logs, largest error ${(100 * Math.max(...errors)).toFixed(2)}%`);
    expect(Math.max(...errors)).toBeLessThan(0.03);
  });

  test('the estimated range holds the logged pool', () => {
    const complete = logs.filter((log) => log.gpu && findGpu(log.gpu) && log.vllm_version && log.weights_gib);
    const pools = complete.map((log) => {
      const setup = {
        gpu: findGpu(log.gpu),
        vllmVersion: log.vllm_version,
        utilization: log.gpu_memory_utilization,
        weightsGib: log.weights_gib,
        maxBatchedTokens: log.max_num_batched_tokens,
      };
      return { ...capacityFor(log, setup).kv_gib, logged: log.available_kv_gib };
    });
    const errors = pools.map(({ estimate, logged }) => Math.abs(estimate - logged)).sort((a, b) => a - b);
    console.info(
      `${pools.length} logs, median error ${errors[errors.length >> 1].toFixed(2)} GiB, largest ${errors.at(-1).toFixed(2)} GiB`,
    );
    expect(pools.length).toBeGreaterThan(5);
    expect(pools.filter(({ low, high, logged }) => logged < low || logged > high)).toEqual([]);
  });
});
