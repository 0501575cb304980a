import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startModelServer } from '../../lib/testing/model-server';
import { cli, startApp } from '../../lib/testing/processes';
import { cacheMetrics, HYBRID_LOG } from '../../lib/testing/startup-logs';

const KEY = 'key-that-stays-on-the-server';
const server = await startModelServer();
const env = { VLLM_BASE_URL: server.url, VLLM_API_KEY: KEY };
const folder = mkdtempSync(path.join(tmpdir(), 'capacity '));
afterAll(() => {
  server.stop();
  rmSync(folder, { recursive: true });
});

const capacity = (args, input) => cli(['capacity', ...args], { env, input });
const CONFIG = {
  num_hidden_layers: 4,
  hidden_size: 512,
  num_attention_heads: 8,
  intermediate_size: 1024,
  vocab_size: 1000,
  max_position_embeddings: 2048,
};

test('a model is read from its folder or its config.json', async () => {
  writeFileSync(path.join(folder, 'config.json'), JSON.stringify(CONFIG));
  for (const model of [folder, path.join(folder, 'config.json')]) {
    const found = (await capacity(['--model', model, '--gpu', 'L4', '--users', '5', '--json'])).json();
    expect(found).toMatchObject({ bytes_per_token_per_gpu: 8192, request_tokens: 2048, kv_method: 'estimate' });
    expect(found.setups[0].command).toContain(`vllm serve '${folder}'`);
  }
});

test('a log gives the model, the setup and the pool, and an option wins over it', async () => {
  const { json, stderr } = await capacity(['--log', '-', '--all-gpus', '--json'], HYBRID_LOG);
  expect(stderr).toBe('');
  expect(json()).toMatchObject({ model: 'Qwen/Qwen3.6-27B', kv_tokens: 1_407_894, weights_gib: 25.69 });
  expect(json().gpus.filter(({ kv_method }) => kv_method === 'logged')).toMatchObject([{ gpu: 'A100 80GB' }]);
  expect((await capacity(['--log', '-', '--model', 'Qwen3-8B'], HYBRID_LOG)).stderr).toContain('do not agree');
});

test('the tables say what each figure is, and why a setup fails', async () => {
  const { stdout } = await capacity([
    '--model',
    'Qwen3-32B',
    '--gpu',
    'L4',
    '--pp',
    '2',
    '--shared-prefix',
    '1000',
    '--users',
    '20',
    '--tokens',
    '4096',
  ]);
  expect(stdout).toMatch(/One token +131,072 B +Exact/);
  expect(stdout).toContain('Stage 2: layers 33–64');
  expect(stdout).toContain('they take 30.5 GiB of the 20.3 GiB');
  expect(stdout).toContain('vllm serve Qwen/Qwen3-32B');
});

test.each([
  [[], '--model'],
  [['--model', 'mistral-7b'], 'Give the path of its config.json'],
  [['--model', 'absent/config.json'], 'There is no such file.'],
  [['--model', 'package.json'], 'package.json: This config.json has no “num_hidden_layers”'],
  [['--model', 'Qwen3-14B', '--tp', '16'], 'cannot split this model 16 ways'],
  [['--model', 'Qwen3-14B', '--vllm-version', 'new'], 'such as 0.19.0'],
  [['--log', 'package.json'], 'no KV-cache size'],
  [['--metrics'], 'answered 404 for /metrics'],
])('%j exits 2 with the cause', async (args, message) => {
  expect(await capacity(args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('the command and the route read a configured server’s metrics, and pass on the cache’s figures alone', async () => {
  server.metrics = `${cacheMetrics(4000)}\nother{key="${KEY}"} 1`;
  expect((await capacity(['--metrics', '--json'])).json()).toMatchObject({ model: 'Qwen/Qwen3-8B', kv_tokens: 64_000 });
  const app = await startApp(env);
  try {
    const get = (query, headers) => fetch(`${app.url}/api/metrics${query}`, { headers });
    expect(await (await get('')).json()).toEqual({
      source: 'metrics',
      model: 'Qwen/Qwen3-8B',
      window: 40_960,
      kvBlocks: 4000,
      blockSize: 16,
      kvBytes: 2,
      utilization: 0.9,
      prefixCaching: true,
    });
    expect((await get(`?endpoint=${encodeURIComponent(server.url)}`)).status).toBe(404);
    expect((await get('', { 'sec-fetch-site': 'cross-site' })).status).toBe(403);
  } finally {
    await app.stop();
  }
});
