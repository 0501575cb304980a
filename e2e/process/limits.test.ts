// Large input works, and input past a limit is refused, both within a capped heap.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { LIMITS } from '../../lib/case/limits';
import { cli } from '../../lib/testing/processes';

const folder = mkdtempSync(path.join(tmpdir(), 'limits-'));
afterAll(() => rmSync(folder, { recursive: true }));

const MB = 2 ** 20;
const CASE = 'model: Qwen3-8B\nprompt: {layers: {persona: P}}\nquestion: Q\n';
const VLLM = 'INFO 01-02 10:00:00 [logger.py:1] Received request';
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const request = (content, more = {}) =>
  JSON.stringify({ model: 'Qwen/Qwen3-8B', messages: [{ role: 'user', content }], ...more });

function written(name, text) {
  writeFileSync(path.join(folder, name), text);
  return path.join(folder, name);
}

const capped = (args, megabytes = 256) => cli(args, { env: { NODE_OPTIONS: `--max-old-space-size=${megabytes}` } });
const compare = (...args) => ['compare', ...args, '--a', 'builtin/rag', '--b', 'builtin/rag'];
const COMMANDS = {
  call: (text) => ['tokens', written('call', text)],
  sheet: (text) => compare(written('set.csv', text)),
  added: (text) => compare(written('one.csv', 'question\nQ'), '--documents', written('added', text)),
  log: (text) => ['capacity', '--log', written('log', text)],
  config: (text) => ['capacity', '--model', written('config.json', text)],
  template: (text) => ['tokens', written('case', CASE), '--chat-template', written('template', text)],
};

const multiplyingApi = () =>
  JSON.stringify({
    openapi: '3.0.0',
    big: { enum: Array(100_000).fill(1) },
    paths: Object.fromEntries(
      Array.from({ length: 1000 }, (_, index) => [
        `/${index}`,
        { get: { requestBody: { schema: { $ref: '#/big' } } } },
      ]),
    ),
  });

test.each([
  ['a long request', 'call', () => request('a '.repeat(17 * MB)), 'limit of 32 MB'],
  ['line breaks alone', 'call', () => '\n'.repeat(40 * MB), '4,000,000 lines'],
  ['a document of line breaks', 'added', () => `a${'\n'.repeat(30 * MB)}`, '4,000,000 lines'],
  ['deep JSON', 'call', () => `{"messages": [], "a": ${'['.repeat(MB)}${']'.repeat(MB)}}`, '200 levels'],
  ['a deep list of requests', 'call', () => `[{"messages": ${'['.repeat(MB)}`, '200 levels'],
  ['deep YAML in brackets', 'call', () => `${CASE}mine: ${'['.repeat(MB)}`, '200 levels'],
  ['deep YAML in dashes', 'call', () => `${CASE}mine:\n${'- '.repeat(20_000)}a`, '200 levels'],
  ['many JSON objects', 'call', () => `[${'{},'.repeat(5 * MB)}{}]`, '1,000,000 values'],
  ['many JSON values', 'call', () => `{"a": [${'0,'.repeat(10 * MB)}0]}`, '4,000,000 values'],
  ['many YAML values', 'call', () => `${CASE}mine: [${'a,'.repeat(10 * MB)}]`, '1,000,000 values'],
  ['many YAML mistakes', 'call', () => `${CASE}mine: ${'"'.repeat(MB)}`, 'Not valid YAML'],
  ['many stray signs in YAML', 'call', () => `${CASE}${']'.repeat(MB)}`, 'Not valid YAML'],
  ['many aliases', 'call', () => `${CASE}x1: &a 1\nmine: [${'*a,'.repeat(50_000)}]`, '10,000 times'],
  ['a key repeated among many', 'call', () => `${times(100_000, (n) => `k${n}: 1\n`)}k0: 1`, 'there twice'],
  ['many blocks', 'call', () => `${CASE}blocks:\n${times(LIMITS.blocks + 1, (n) => `- {id: ${n}}\n`)}`, '20,000 items'],
  ['an unbroken run', 'call', () => request('a'.repeat(5 * MB)), '500,000 characters'],
  ['piled marks', 'call', () => request(`a${'\u0323\u0301'.repeat(100_000)}`), 'combining marks'],
  ['a huge window', 'call', () => `${CASE}window: 1000000000`, '100,000,000'],
  ['a curl command that is cut short', 'call', () => `curl x -d "{\\"model\\": ${'a '.repeat(1000)}`, 'Not valid JSON'],
  ['many shell commands', 'call', () => `curl x;${'a;'.repeat(5 * MB)}`, '1,000,000 values'],
  ['comments alone', 'call', () => '# a # b\n'.repeat(1000), 'not a request'],
  ['a large sheet', 'sheet', () => `question\n${'a '.repeat(17 * MB)}`, 'limit of 32 MB'],
  ['many rows', 'sheet', () => `question\n${'a\n'.repeat(MB)}`, '100,000 items'],
  ['many columns', 'sheet', () => `question${',a'.repeat(1001)}\nQ`, '1,000 columns'],
  ['many cells', 'sheet', () => `question${',a'.repeat(999)}\n${'Q\n'.repeat(50_000)}`, '2,000,000 values'],
  ['a long pattern', 'sheet', () => `question,pattern\nQ,${'a'.repeat(1001)}`, '1,000 characters'],
  ['a pattern that multiplies', 'sheet', () => 'question,pattern\nQ,((a{999}){999}){999}', 'not a pattern'],
  ['a large document', 'added', () => 'a '.repeat(17 * MB), 'limit of 32 MB'],
  ['many passages', 'added', () => '# a\nb\n'.repeat(MB), '20,000 items'],
  ['many records', 'added', () => '{"text": "a"}\n'.repeat(MB), '20,000 items'],
  ['references that multiply', 'added', multiplyingApi, '4,000,000 values'],
  ['a large start-up log', 'log', () => 'a '.repeat(17 * MB), 'limit of 32 MB'],
  ['a deep config.json', 'config', () => '['.repeat(MB), '200 levels'],
  ['a long template', 'template', () => 'a '.repeat(MB), '500,000 characters'],
  ['a template in UTF-16', 'template', () => Buffer.from('\ufeffa', 'utf16le'), 'not UTF-8'],
  ['a deep template', 'template', () => `{{ ${'('.repeat(100_000)} }}`, 'was stopped'],
  [
    'a template that loops',
    'template',
    () => '{% for a in range(99999) %}'.repeat(2) + '{% endfor %}'.repeat(2),
    'was stopped',
  ],
  ['a template that recurs', 'template', () => '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}', 'was stopped'],
  [
    'a template that multiplies',
    'template',
    () => "{{ ('a' * 999999) | replace('a', 'b' * 500) | list }}",
    'was stopped',
  ],
  [
    'a template that multiplies by a method',
    'template',
    () => "{{ ('b' * 500).join(['a'] * 999999).split('b') }}",
    'was stopped',
  ],
])('%s is refused', async (_, command, make, message) => {
  const { code, stderr } = await capped(COMMANDS[command](make()));
  expect([code, stderr.slice(0, 1000)]).toEqual([2, expect.stringContaining(message)]);
});

test('a line of vLLM’s log that is cut short is read without its prompt', async () => {
  const { json } = await capped([...COMMANDS.call(`${VLLM} a: prompt: '${'word '.repeat(1000)}`), '--json']);
  expect(json().count).toBeNull();
});

test('a template with a BOM counts as a clean one', async () => {
  const { json } = await capped([...COMMANDS.template('\ufeff{{ messages[-1].content }}'), '--json']);
  expect(json().text).toBe('Q');
});

test('a case of a million tokens is planned', async () => {
  const block = (n) => `- {id: d${n}, kind: document, text: "${times(40, (word) => `연차 rule ${n + word}. `)}"}\n`;
  const file = written('million.yaml', `${CASE}window: 2000000\nblocks:\n${times(3000, block)}`);
  const plan = (await capped(['plan', file, '--json'], 512)).json();
  expect([plan.status, plan.decisions.filter(({ outcome }) => outcome === 'kept').length]).toEqual(['ready', 3000]);
  expect(plan.input_tokens).toBeGreaterThan(1_000_000);
});

/** Most of each line is outside its prompt, since what is tested is the reading and not the counting. */
const PADDING = 'a'.repeat(MB / 4);

test.each([
  ['JSON Lines', () => `${request('Hi', { metadata: PADDING })}\r`],
  [
    'vLLM’s log',
    (n) => `${VLLM} r${n}: prompt: '<|im_start|>user\\nHi<|im_end|>\\n<|im_start|>assistant\\n', lora: ${PADDING}\n`,
  ],
])('200 MB of %s is read in less memory than that', async (_, line) => {
  const { code, lines } = await capped([...COMMANDS.call(times(800, line)), '--json'], 150);
  expect([code, lines().map(({ count }) => count)]).toEqual([0, Array(800).fill(9)]);
});

test('a log whose every call is new does not fill the memory', async () => {
  const call = (n) =>
    `${JSON.stringify({ model: 'Qwen/Qwen3-8B', messages: [{ role: 'user', content: `Ticket ${n}` }] })}\n`;
  const { code, lines } = await capped([...COMMANDS.call(times(60_000, call)), '--json'], 48);
  expect([code, lines().length]).toEqual([0, 60_000]);
});
