import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { exampleText, planText, problemFrom } from '../testing/engine';
import { english } from '../wording/catalogue';
import { problemText } from '../wording/sentences';
import { entriesOf } from './entries';
import { withCase } from './read-input';

const REQUEST = '{"model": "Qwen/Qwen3-8B", "messages": [{"role": "user", "content": "안녕"}]}';
const CASE = 'model: Qwen3-8B\nprompt: {layers: {persona: P}}\nquestion: Q\n';
const read = (text) => withCase({ text, line: 1 }, (subject) => subject);

async function entries(text) {
  const bytes = Buffer.from(text);
  const found = [];
  // A byte at a time, which splits every character.
  for await (const entry of entriesOf([...bytes].map((byte) => Uint8Array.of(byte)))) found.push(entry);
  return found;
}

test.each([
  ['a BOM and CRLF', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ['blank lines and a document marker', (text) => `\n\n---\n${text}\n\n`],
  ['a Markdown fence', (text) => `\`\`\`yaml\n${text}\`\`\`\n`],
  ['JSON', (text) => JSON.stringify(parse(text), null, 2)],
  [
    'other letter case',
    (text) =>
      text
        .replaceAll('kind: document', 'Kind: Document')
        .replace('question:', 'Question:')
        .replace('required: true', 'Required: Yes')
        .replace('Qwen/Qwen3-14B', 'Qwen/Qwen3-14B '),
  ],
  [
    'other spellings of numbers and dates',
    (text) =>
      text
        .replace('4096', '4,096')
        .replace('effective: 2026-04-01', 'effective: 2026년 4월 1일')
        .replace('priority: 3', "priority: '3'"),
  ],
  [
    'empty fields and an empty item',
    (text) => text.replace('blocks:\n', 'thinking:\nblocks:\n  -\n').replace('owner: 인사팀', 'owner:'),
  ],
])('the example saved with %s gives the same plan', async (_how, respell) => {
  const [entry] = await entries(respell(exampleText));
  expect(planText(entry.text).plan).toEqual(planText(exampleText).plan);
});

test('decomposed Hangul gives the same tokens and the same access', () => {
  const text = exampleText.replaceAll('training-howto', '신청');
  expect(planText(text.replace('document: 신청', 'document: 신청'.normalize('NFD'))).plan).toEqual(planText(text).plan);
  expect(planText(text.normalize('NFD')).prompt.ids).toEqual(planText(text).prompt.ids);
});

test('a name that looks like a number is kept as typed', () => {
  expect(
    read(`${CASE}variables: {zip: 01234, version: 2.10}\nblocks: [{id: 007, kind: document, text: 1e3}]`),
  ).toMatchObject({ variables: { zip: '01234', version: '2.10' }, blocks: [{ id: '007', text: '1e3' }] });
});

test.each([
  exampleText,
  readFileSync('public/examples/tool-call.json', 'utf8'),
  `${CASE}note: mine\nblocks: [{id: a, kind: memo, text: [1], score: 2}]`,
])('a case that is downloaded opens again whole (%#)', (text) =>
  expect(read(stringify(read(text)))).toEqual(read(text)),
);

test('a request wrapped with its response keeps its bytes', () => {
  expect(read(`{"request": ${REQUEST}, "response": {}}`).request).toBe(REQUEST);
});

test.each([
  ['', 'There is nothing in it.'],
  [
    '{\n  "messages": [\n    {"role": "user" "content": "x"}\n  ]\n}',
    'line 3, column 21: Not valid JSON: a comma is missing before "content".',
  ],
  ['question: a\nquestion: b', 'line 2, column 1: Not valid YAML: this key is there twice.'],
  [
    REQUEST.replace('Qwen/Qwen3-8B', 'gpt-4o'),
    'line 1, column 11, model: “gpt-4o” is not a model that we can count for.',
  ],
  [REQUEST.replace('"안녕"', '7'), 'line 1, column 69, messages[0].content: This must be text.'],
  ['{"messages": [{"role": "user"}]}', 'model: No model is named.'],
  [`${CASE}blocks:\n  - {id: a, kind: document}`, 'line 5, column 5, blocks[0].text: This field is missing.'],
  [`${CASE}blocks:\n  - {id: a, kind: document, text: x, requried: true}`, 'Did you mean “required”?'],
  [`${CASE}window: 4.096`, 'line 4, column 9, window: This must be a whole number.'],
  [`${CASE}window: 4.000`, 'window: This must be a'],
  [`${CASE}now: 01/02/2026`, 'line 4, column 6, now: “01/02/2026” is not clearly one date.'],
  [`format: 2\nanything: new`, 'line 1, column 9, format: This case is in format 2'],
  ['title: T\nrequest: \'{"a" 1}\'', 'line 2, column 10, request: Not valid JSON'],
  ['layers:\n  persona: P', 'This is a prompt file.'],
  ['name,age\nKim,30', 'This is not a request, a log, a curl command'],
  ['{"name": "package"}', 'This has neither “messages”'],
  ['[{"name": "Kim"}]', 'This is a list'],
  [`${CASE}extra: &loop [*loop]`, 'nested more than 200 levels'],
  [
    `${CASE}a0: &a0 [x]\n${Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`).join('\n')}`,
    'Its YAML aliases are used more than 10,000 times',
  ],
])('%j is refused with its place and cause', (text, message) => {
  expect(
    problemText(
      english,
      problemFrom(() => planText(text)),
    ),
  ).toContain(message);
});

test('JSON Lines gives an entry for each line, with its number; an indented document gives one', async () => {
  expect(
    (await entries(`\ufeff\r\n${REQUEST}\r\n\r\n${REQUEST}\r\n{broken`)).map(({ line, text }) => [line, text.trim()]),
  ).toEqual([
    [2, REQUEST],
    [4, REQUEST],
    [5, '{broken'],
  ]);
  expect(await entries(JSON.stringify(JSON.parse(REQUEST), null, 1))).toHaveLength(1);
});

test('an array of requests is read as a log', async () => {
  expect(await entries(`[\n ${REQUEST},\n\n ${REQUEST}\n]`)).toMatchObject([
    { line: 2, text: REQUEST },
    { line: 4, text: REQUEST },
  ]);
});

test('a broken or indented first line does not take the log down with it', async () => {
  expect(await entries(`"content": "cut off"}]}\n${REQUEST}\n${REQUEST}`)).toHaveLength(3);
  expect(await entries(`  ${REQUEST}\n  ${REQUEST}`)).toHaveLength(2);
});

test('a document with one message on each line is still one document', async () => {
  expect(
    await entries(
      '{"model": "m", "messages": [\n{"role": "user", "content": "a"},\n{"role": "user", "content": "b"}\n]}',
    ),
  ).toHaveLength(1);
});

test('bytes that are not UTF-8 are refused', async () => {
  await expect(entries(Buffer.from([0x89, 0x50, 0x4e, 0x47]))).rejects.toMatchObject({ problem: { code: 'not_utf8' } });
});
