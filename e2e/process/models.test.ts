import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { startHub } from '../../lib/testing/hub-server';
import { FIXTURES, idsSummary, pngUrl, writeModel } from '../../lib/testing/models';
import { cli, startApp } from '../../lib/testing/processes';

const hub = await startHub();
const scratch = mkdtempSync(path.join(tmpdir(), 'models-'));
const models = path.join(scratch, 'models');
const llama = writeModel(models, 'test/Llama-3');
writeModel(models, 'test/VL');
const expected = JSON.parse(readFileSync(`${FIXTURES}/expected.json`, 'utf8'));
const REQUESTS = `${FIXTURES}/requests.jsonl`;
const asking = (model, content = 'Hello') => JSON.stringify({ model, messages: [{ role: 'user', content }] });
let env;

beforeEach(() => {
  Object.assign(hub, { received: [], halfway: undefined });
  env = { HF_ENDPOINT: hub.url, CONTEXT_INSPECTOR_CACHE: mkdtempSync(path.join(scratch, 'cache-')) };
});
afterAll(() => (hub.stop(), rmSync(scratch, { recursive: true })));

test('a Hub id is downloaded once, and then works offline, also when only a request names it', async () => {
  const first = await cli(['tokens', REQUESTS, '--model', 'test/Coder', '--json'], {
    env: { ...env, HF_TOKEN: 'hf_x' },
  });
  expect(first.lines().map(({ ids }) => idsSummary(ids))).toEqual(expected['test/Coder']);
  expect(first.stderr).toContain('Downloading');
  expect(hub.received[0].authorization).toBe('Bearer hf_x');

  hub.received = [];
  const again = await cli(['tokens', '-', '--json'], { env, input: asking('test/Coder') });
  expect(idsSummary(again.json().ids)).toBe(expected['test/Coder'][0]);
  expect((await cli(['capacity', '--model', 'test/Coder', '--json'], { env })).json().bytes_per_token_per_gpu).toBe(
    131_072,
  );
  expect(hub.received).toEqual([]);
});

test('the name in a request or a log is never downloaded, and that in a case file is', async () => {
  const bare = await cli(['tokens', '-'], { env, input: asking('test/Coder') });
  expect([bare.code, bare.stderr]).toEqual([2, expect.stringContaining('--model')]);
  const logged = await cli(['diagnose', '-', '--json'], { env, input: asking('test/Coder') });
  expect(logged.json()).toMatchObject({ model: 'Qwen/Qwen3-8B', count_method: 'estimate' });
  expect(hub.received).toEqual([]);

  const input = 'model: test/Coder\nprompt: { layers: { persona: You help. } }\nquestion: Why?';
  expect((await cli(['plan', '-', '--json'], { env, input })).json()).toMatchObject({
    model: 'test/Coder',
    window: 262_144,
  });
});

test.each([
  ['an unknown id', 'test/None', {}, 'answered 401'],
  ['a closed network', 'test/Coder', { HF_ENDPOINT: 'http://127.0.0.1:0' }, 'cannot be reached'],
  ['offline mode', 'test/Coder', { HF_HUB_OFFLINE: '1' }, 'HF_HUB_OFFLINE'],
  ['a folder that is no model', './docs', {}, 'no tokenizer.json'],
])('%s is told plainly', async (_what, model, more, message) => {
  const { code, stderr } = await cli(['tokens', REQUESTS, '--model', model], { env: { ...env, ...more } });
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('a download that breaks off leaves nothing in the cache', async () => {
  hub.halfway = 'break';
  const run = () => cli(['tokens', '-', '--model', 'test/Coder', '--json'], { env, input: asking('test/Coder') });
  expect((await run()).stderr).toContain('broke off');
  hub.halfway = undefined;
  expect(idsSummary((await run()).json().ids)).toBe(expected['test/Coder'][0]);
});

test('a download that stalls is given up', async () => {
  hub.halfway = new Promise(() => {});
  const { stderr } = await cli(['tokens', REQUESTS, '--model', 'test/Coder'], {
    env: { ...env, HF_HUB_DOWNLOAD_TIMEOUT: '2' },
  });
  expect(stderr).toContain('broke off');
});

test('a folder, and a folder of models', async () => {
  const named = await cli(['tokens', REQUESTS, '--model', llama, '--json'], { env });
  expect(named.lines().map(({ ids }) => idsSummary(ids))).toEqual(expected['test/Llama-3']);
  const input = asking('test/VL', [{ type: 'image_url', image_url: { url: pngUrl(640, 480) } }]);
  const image = await cli(['tokens', '-', '--models', models, '--json'], { env, input });
  expect(image.json()).toMatchObject({ count: 310, count_method: 'estimate' });
  expect(image.stderr).toContain('300 tokens for images');
});

test('a custom template overrides a built-in model’s, and one that never ends is stopped', async () => {
  const file = path.join(scratch, 'own.jinja');
  const run = (template) => {
    writeFileSync(file, template);
    return cli(['tokens', '-', '--chat-template', file, '--json'], { input: asking('Qwen/Qwen3-8B') });
  };
  expect((await run('Q: {{ messages[0].content }}{{ eos_token }}')).json().text).toBe('Q: Hello<|im_end|>');
  const endless = await run('{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}');
  expect([endless.code, endless.stderr]).toEqual([2, expect.stringContaining('does not end')]);
});

test('the package plans with a model that it is given', async () => {
  const { createAssembler } = await import(path.resolve('dist/engine/index.mjs'));
  const assembler = await createAssembler({ models: [llama] });
  const plan = assembler.plan({
    model: 'test/Llama-3',
    prompt: { layers: { persona: 'You help.' } },
    question: 'Why?',
  });
  const counted = await cli(['tokens', '-', '--model', llama, '--json'], { input: plan.request });
  expect(plan).toMatchObject({ input_tokens: counted.json().count, window: 131_072, count_method: 'exact' });
});

test('the server gives only a listed model’s own files', async ({ onTestFinished }) => {
  writeModel(scratch, 'test/Phi-3.5');
  writeFileSync(path.join(llama, 'notes.txt'), 'private');
  const app = await startApp(env, ['--models', path.relative('.', models)]);
  onTestFinished(app.stop);
  const get = (query) => fetch(`${app.url}/api/models/file?${new URLSearchParams(query)}`);
  expect(await (await fetch(`${app.url}/api/models`)).json()).toEqual({
    folder: ['test/Llama-3', 'test/VL'],
    hub: hub.url,
  });
  expect((await (await get({ id: 'test/Llama-3', file: 'config.json' })).json()).model_type).toBe('llama');
  for (const query of [
    { id: '../test/Phi-3.5', file: 'config.json' },
    { id: path.join(scratch, 'test/Phi-3.5'), file: 'config.json' },
    { id: 'test/Llama-3', file: 'notes.txt' },
    { id: 'test/../other', file: 'config.json', from: 'hub' },
  ])
    expect((await get(query)).ok, JSON.stringify(query)).toBe(false);
  expect(hub.received).toEqual([]);
});
