import { readFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import { digestOf } from '../../lib/case/digest';
import { recording, startModelServer } from '../../lib/testing/model-server';
import { startApp } from '../../lib/testing/processes';

const KEY = 'secret-key';
const { exchanges } = recording('vllm-thinking');
const BODY =
  '{"messages": [{"role": "user", "content": "private words"}], "top_p": 1.0, "stream": true, "stream_options": {"include_usage": true}, "return_token_ids": true}';
const model = await startModelServer();
const limits = {
  CONTEXT_INSPECTOR_MAX_BODY_MB: '0.01',
  CONTEXT_INSPECTOR_MAX_RUNS: '2',
  CONTEXT_INSPECTOR_IDLE_SECONDS: '3',
};
const app = await startApp({
  VLLM_BASE_URL: model.url,
  VLLM_API_KEY: KEY,
  HOSTNAME: '0.0.0.0',
  HF_ENDPOINT: '',
  ...limits,
});
afterAll(() => Promise.all([app.stop(), model.stop()]));
beforeEach(() => model.replay(exchanges));

/** Node's own client, because fetch will not send another Host. */
function call({ to = app, path = '/api/run', method = 'POST', body = BODY, headers = {} } = {}) {
  return new Promise((resolve, reject) => {
    const all = { 'content-type': 'application/json', 'x-plan-digest': digestOf(body), ...headers };
    httpRequest({ host: '127.0.0.1', port: to.port, path, method, headers: all, agent: false }, resolve)
      .on('error', reject)
      .end(method === 'POST' ? body : undefined);
  });
}

test('forwards the body with the server’s key and none of the caller’s headers, and streams the reply back', async () => {
  const response = await call({ headers: { origin: app.url, cookie: 'a=b', authorization: 'Bearer mine' } });
  expect(await text(response)).toBe(exchanges[0].body);
  expect(model.received).toMatchObject([
    { path: '/v1/chat/completions', body: BODY, headers: { authorization: `Bearer ${KEY}` } },
  ]);
  expect(model.received[0].headers.cookie).toBeUndefined();
});

test.each([
  ['another origin', { headers: { origin: 'http://other.example' } }, 403],
  ['another port of this host', { headers: { origin: 'http://127.0.0.1:1' } }, 403],
  ['an opaque origin', { headers: { origin: 'null' } }, 403],
  ['a cross-site fetch', { headers: { 'sec-fetch-site': 'cross-site' } }, 403],
  ['another host name', { headers: { host: 'other.example', origin: 'http://other.example' } }, 403],
  [
    'the prompts under another host name',
    { method: 'GET', path: '/api/prompts', headers: { host: 'other.example' } },
    403,
  ],
  ['a form post', { headers: { 'content-type': 'text/plain' } }, 415],
  ['an endpoint that is not configured', { path: `/api/run?endpoint=${encodeURIComponent(model.url)}` }, 404],
  ['a path that is not listed', { path: '/api/run?path=../metrics' }, 404],
  ['a body that is not the one counted', { headers: { 'x-plan-digest': digestOf('{}') } }, 400],
  ['a body that is not a JSON object', { body: 'private words' }, 415],
  ['a body over the limit', { body: BODY.padEnd(11_000) }, 413],
  [
    'a body over the limit, of no stated length',
    { body: BODY.padEnd(11_000), headers: { 'transfer-encoding': 'chunked' } },
    413,
  ],
])('refuses %s', async (_what, options, status) => {
  const response = await call(options);
  expect([response.statusCode, model.received]).toEqual([status, []]);
  expect(await text(response)).not.toMatch(/private words|secret-key/);
});

test('limits concurrent runs, and frees a place when a caller leaves or the server falls silent', async () => {
  model.replay(exchanges, { holdAfter: 3 });
  const [leaving, waiting] = [await call(), await call()];
  expect((await call()).statusCode).toBe(429);
  leaving.destroy();
  await expect.poll(() => model.received[0].wasCancelled).toBe(true);
  const next = await call();
  expect(next.statusCode).toBe(200);
  for (const response of [waiting, next]) expect(await text(response)).toMatch(/"reasoning"[^]*server_idle/);
});

test('a caller that leaves before the first byte is cancelled upstream too', async () => {
  model.replay(exchanges, { holdAfter: 0 });
  const leave = new AbortController();
  const headers = { 'content-type': 'application/json', 'x-plan-digest': digestOf(BODY) };
  fetch(`${app.url}/api/run`, { method: 'POST', headers, body: BODY, signal: leave.signal }).catch(() => {});
  await expect.poll(() => model.received.length).toBe(1);
  leave.abort();
  await expect.poll(() => model.received[0].wasCancelled, { timeout: 2000 }).toBe(true);
});

test('the page and its scripts carry the content policy and the security headers', async () => {
  const page = await fetch(app.url);
  const script = await fetch(app.url + /src="([^"]+\.js)"/.exec(await page.text())[1]);
  for (const { headers } of [page, script]) {
    expect(headers.get('content-security-policy')).toMatch(
      /^default-src 'self'; script-src 'self' 'nonce-[^']+' 'wasm-unsafe-eval'; .*connect-src 'self'; .*frame-ancestors 'none'/,
    );
    expect(headers.get('x-content-type-options')).toBe('nosniff');
  }
});

test.runIf(process.platform === 'linux')('listens on loopback alone, whatever HOSTNAME says', () => {
  const port = app.port.toString(16).toUpperCase().padStart(4, '0');
  expect(readFileSync('/proc/net/tcp', 'utf8').match(new RegExp(`\\w+(?=:${port} 0+:0000 0A)`, 'g'))).toEqual([
    '0100007F',
  ]);
});

test('has logged neither a prompt nor the key', () => {
  expect(app.log()).toContain('Context Inspector is at');
  expect(app.log()).not.toMatch(/private words|secret-key/);
});

describe('beyond loopback', () => {
  test('a token is made when none is set, and every route but health needs it', async ({ onTestFinished }) => {
    const shared = await startApp({ VLLM_BASE_URL: model.url }, ['--host', '0.0.0.0']);
    onTestFinished(() => shared.stop());
    const token = /access token: (\S+)/.exec(shared.log())[1];
    const statuses = (headers) =>
      Promise.all(
        [
          ['POST', 'run'],
          ['GET', 'prompts'],
          ['GET', 'endpoints'],
          ['GET', 'health'],
        ].map(
          async ([method, name]) =>
            (await call({ to: shared, method, path: `/api/${name}`, headers })).resume().statusCode,
        ),
      );
    expect(await statuses({})).toEqual([401, 401, 401, 200]);
    expect(await statuses({ authorization: 'Bearer wrong' })).toEqual([401, 401, 401, 200]);
    expect(await statuses({ authorization: `Bearer ${token}`, host: 'other.example' })).toEqual([403, 403, 403, 200]);

    const [cookie] = (await call({ to: shared, path: '/api/session', headers: { authorization: `Bearer ${token}` } }))
      .headers['set-cookie'];
    expect(cookie).toMatch(/HttpOnly; SameSite=strict/i);
    expect(cookie).not.toContain(token);
    expect(await statuses({ cookie: cookie.split(';')[0] })).toEqual([200, 200, 200, 200]);
    expect((await fetch(shared.url)).headers.get('content-security-policy')).toContain("connect-src 'self';");
  });
});

test('a scoring call goes to completions unstreamed, and only the numbers come back', async () => {
  const { request, exchanges: scores } = recording('vllm-scores');
  model.replay(scores);
  const logprobs = JSON.parse(await text(await call({ path: '/api/run?path=score', body: request })));
  expect(model.received).toMatchObject([{ path: '/v1/completions', body: request }]);
  expect(logprobs.slice(0, 3)).toEqual([0, -9.95599365234375, -13.570157051086426]);

  model.replay({ ...scores[0], body: '{"choices": [{"text": "x"}]}' });
  expect(await text(await call({ path: '/api/run?path=score', body: request }))).toContain('no_prompt_logprobs');
});
