import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { awkwardText, seeded } from '../testing/arbitraries';
import { engine, tokenizer } from '../testing/engine';
import { compactSchema } from './compact-schema';

const write = (text, encoding, maxTokens, schema) => engine.results.write({ text, schema }, encoding, maxTokens);
const SERVERS = JSON.stringify({
  page: 1,
  tags: ['a'],
  body: { servers: Array.from({ length: 40 }, (_, n) => ({ name: `web-${n}`, cpu: n })) },
});

test('every encoding holds the same data, with numbers and key order as written', () => {
  const text =
    '{"z": 9007199254740993, "2": 1.50, "on": "no", "at": "2026-01-01", "s": "a: b\\n# c", "e": {}, "n": null, "t": "007"}';
  expect(write(text, 'minified').text).toBe(text.replace(/(?<=":|[\dl}"],) /g, ''));
  expect(write(text, 'json').text).toContain('\n  "z": 9007199254740993,\n  "2": 1.50,');
  const yaml = write(text, 'yaml').text;
  expect(yaml).toMatch(/^z: 9007199254740993\n"2": 1.50\n/);
  for (const version of ['1.1', '1.2']) expect(parse(yaml, { version })).toEqual(JSON.parse(text));
  expect(write(text, undefined).text).toBe(text);
});

test('the costs are those of each encoding, and plain text has none', () => {
  const { costs } = write(SERVERS, 'yaml');
  for (const [encoding, tokens] of Object.entries(costs))
    expect(tokens).toBe(tokenizer.count(`${write(SERVERS, encoding).text}\n`));
  expect(costs.minified).toBeLessThan(costs.json);
  expect(write('{not JSON', 'yaml')).toMatchObject({ text: '{not JSON' });
  expect(write('{not JSON', 'yaml').costs).toBeUndefined();
});

test.each([undefined, 'json', 'minified', 'yaml', 'schema_yaml'])(
  '%s is cut to whole rows of its longest list',
  (encoding) => {
    const { text, rows, omitted } = write(SERVERS, encoding, 150);
    expect(tokenizer.count(text)).toBeLessThanOrEqual(150);
    expect(text.endsWith(`\n(40 rows, ${omitted} omitted)`)).toBe(true);
    const data = parse(text.replace(/^[^]*# Data\n|\n\(.*$/g, ''));
    expect(data).toEqual({
      ...JSON.parse(SERVERS),
      body: { servers: JSON.parse(SERVERS).body.servers.slice(0, rows - omitted) },
    });
    expect(omitted).toBeGreaterThan(0);
    expect(omitted).toBeLessThan(40);
  },
);

test('plain text is cut between lines, and a row that is too long is not cut at all', () => {
  expect(write('one two\n'.repeat(50), undefined, 20).text).toMatch(/^(one two\n)+\(50 rows, 4\d omitted\)$/);
  expect(write(`["${'word '.repeat(100)}"]`, 'yaml', 20)).toMatchObject({ isOver: true, omitted: 0 });
});

test('a compact schema marks required fields, and comments only on what a name does not say', () => {
  const node = { type: 'object', properties: { child: { $ref: '#/$defs/node' } } };
  const item = {
    allOf: [
      { required: ['name'], properties: { name: { type: 'string', description: 'The name.' } } },
      {
        properties: {
          status: { enum: ['a', 'b'], description: 'Set by\nthe agent' },
          ports: { type: 'array', items: { type: ['integer', 'null'] } },
        },
      },
    ],
  };
  const properties = {
    items: { type: 'array', items: item },
    tree: { $ref: '#/$defs/node' },
    at: { anyOf: [{ type: 'string' }, { type: 'null' }] },
  };
  expect(compactSchema({ $defs: { node }, required: ['items'], properties }).split('\n')).toEqual([
    'items!: array',
    '  name!: string',
    '  status?: "a" | "b" // Set by the agent',
    '  ports?: (integer | null)[]',
    'tree?: object',
    '  child?: object',
    'at?: string | null',
  ]);
});

test('with no schema given, it is read off all of the rows', () => {
  expect(write('[{"a": 1, "b": "x"}, {"a": null}]', 'schema_yaml')).toMatchObject({
    schema_inferred: true,
    text: '# Schema\narray\n  a!: number | null\n  b?: string\n# Data\n- a: 1\n  b: x\n- a: null',
  });
});

test('YAML keeps any text exactly', () => {
  fc.assert(
    fc.property(awkwardText(), awkwardText(), (key, text) => {
      expect(parse(write(JSON.stringify([{ [key]: text }]), 'yaml').text)).toEqual([{ [key]: text }]);
    }),
    seeded(1000),
  );
});

test.each(['anyOf', 'allOf'])('references that multiply through %s come to an end', (key) => {
  const level = (n) => ({ [key]: Array(20).fill({ $ref: `#/$defs/${n + 1}` }) });
  expect(compactSchema({ ...level(-1), $defs: Array.from({ length: 12 }, (_, n) => level(n)) })).toContain('any');
});
