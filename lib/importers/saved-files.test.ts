// Files as Windows, editors and spreadsheets save them.
import { describe, expect, test } from 'vitest';
import { Masker } from '../sharing/mask';
import { exampleText, planText } from '../testing/engine';
import { REQUEST } from '../testing/logs';
import { casesOf, READERS, SAMPLES } from '../testing/readers';

const WAYS = {
  'a BOM': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'a BOM and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
};
const read = async (reader, text) => READERS[reader](Buffer.from(text));
const composed = (value) => JSON.stringify(value).normalize('NFC');

describe.each(SAMPLES)('%s', (_, reader, text) => {
  test.each(Object.entries(WAYS))('reads the same with %s', async (_way, saved) => {
    expect(await read(reader, saved(text))).toEqual(await read(reader, text));
  });

  // A template prints its blank lines.
  test.skipIf(reader === 'template')('reads the same after blank lines', async () => {
    expect(await read(reader, `\n  \n${text}`)).toEqual(await read(reader, text));
  });

  test('is refused in UTF-16', async () => {
    await expect(read(reader, Buffer.from(`\ufeff${text}`, 'utf16le'))).rejects.toThrow('not_utf8');
  });
});

test.each(SAMPLES.filter(([, reader]) => ['prose', 'records', 'sheet', 'set'].includes(reader)))(
  '%s reads the same with decomposed Hangul',
  async (_, reader, text) => {
    expect(composed(await read(reader, text.normalize('NFD')))).toBe(composed(await read(reader, text)));
  },
);

test('a case whose text was read with its BOM, or is decomposed, plans the same', () => {
  const counts = (text) => planText(text).plan.layers;
  const request = JSON.stringify(REQUEST);
  expect([`\ufeff${request}`, exampleText.normalize('NFD')].map(counts)).toEqual([request, exampleText].map(counts));
});

test('a line end may be split between chunks, and joined files may each have a BOM', async () => {
  const line = JSON.stringify(REQUEST);
  const cases = await casesOf(Buffer.from(`\ufeff${line}\r\n\r\n\ufeff${line}\r${line}\r`), 1);
  expect(cases.map(({ request }) => request)).toEqual([line, line, line]);
  await expect(casesOf(Buffer.from(`${line}\r\n${line}\r\n{"messages"\r\n`), 1)).rejects.toThrow(
    expect.objectContaining({ problem: expect.objectContaining({ place: expect.objectContaining({ line: 3 }) }) }),
  );
});

test('a carriage return inside ChatML is kept, as the model saw it', async () => {
  const [{ request }] = await casesOf(Buffer.from('<|im_start|>user\na\r\nb\rc<|im_end|>\n<|im_start|>assistant\n'), 3);
  expect(JSON.parse(request).messages[0].content).toBe('a\r\nb\rc');
});

test('keys in another letter case still restrict a record, and still make a tool', async () => {
  expect(await read('records', '{"Results": [{"Text": "Pay", "Metadata": {"User": "u-1"}}]}')).toMatchObject([
    { text: 'Pay', user: 'u-1' },
  ]);
  expect(await read('records', '{"Tools": [{"Name": "find", "InputSchema": {"type": "object"}}]}')).toMatchObject([
    { kind: 'tool', definition: { name: 'find', parameters: { type: 'object' } } },
  ]);
});

test('a comment before JSON is named as the mistake', () => {
  expect(() => planText(`// Mine\n${JSON.stringify(REQUEST)}`)).toThrow('InvalidCommentToken');
});

test('millions of escapes in one string are read, and masked', async () => {
  const content = 'a\n'.repeat(5_000_000);
  const body = JSON.stringify({ messages: [{ role: 'user', content: `${content}kim@example.com` }] });
  const [{ request }] = await read('calls', `curl localhost -d "${body.replace(/["\\]/g, '\\$&')}"`);
  expect(new Masker().json(request) === body.replace('kim@example.com', 'EMAIL_1')).toBe(true);
});

test('a password is masked after a decomposed label', () => {
  expect(new Masker().text('비밀번호: hunter22'.normalize('NFD')).normalize('NFC')).toBe('비밀번호: KEY_1');
});
