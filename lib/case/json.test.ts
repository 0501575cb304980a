import fc from 'fast-check';
import { parseTree } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { seeded } from '../testing/arbitraries';
import { problemFrom } from '../testing/engine';
import { jsonRangeAt, parseJson, toPlain } from './json';
import { withFields, withJsonAt } from './json-edit';
import { indentJson, pythonJson } from './json-spelling';

test.each([
  ['1.0', '1.0'],
  ['1E3', '1000.0'],
  ['0.00001', '1e-05'],
  ['0.0001', '0.0001'],
  ['1e-7', '1e-07'],
  ['1.5e-10', '1.5e-10'],
  ['1e16', '1e+16'],
  ['1e15', '1000000000000000.0'],
  ['-0.0', '-0.0'],
  ['-0', '0'],
  ['1e999', 'Infinity'],
  ['12345678901234567890', '12345678901234567890'],
  ['{"b":1,"2":[],"__proto__":{},"b":null}', '{"b": null, "2": [], "__proto__": {}}'],
  ['"\\u00e9\\/\\u0001<"', '"é/\\u0001<"'],
])('Python prints %s as %s', (written, printed) => {
  expect(pythonJson(parseJson(written))).toBe(printed);
});

test('reads what JSON.parse reads, indented or not', () => {
  fc.assert(
    fc.property(fc.json(), (text) => void expect(toPlain(parseJson(indentJson(text)))).toEqual(JSON.parse(text))),
    seeded(500),
  );
});

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', 'CommaExpected', 3, 3],
  ['{"a": 1,}', 'PropertyNameExpected', 1, 9],
  ['{"a": [1', 'EndsEarly', 1, 9],
  ["{'a': 1}", 'InvalidSymbol', 1, 2],
  ['{} {}', 'EndOfFileExpected', 1, 4],
])('%j is refused with its place', (text, cause, line, column) => {
  expect(problemFrom(() => parseJson(text))).toMatchObject({
    code: 'bad_json',
    params: { cause },
    place: { line, column },
  });
});

test('deep nesting is refused before it overflows the stack', () => {
  expect(problemFrom(() => parseJson('['.repeat(100_000))).code).toBe('too_deep');
});

test('setting fields leaves every other byte alone', () => {
  const body = '{\n  "a": 1.0,\n  "stream":false ,\n  "b": {"2":1,"1":2}\n}';
  expect(withFields(body, { stream: true, c: 3 })).toBe(
    '{\n  "a": 1.0,\n  "stream": true ,\n  "b": {"2":1,"1":2},\n  "c": 3\n}',
  );
  expect(withFields(body, { stream: false, absent: undefined })).toBe(body);
  expect(withJsonAt(body, ['b', '1'], '"x"')).toBe(body.replace(':2}', ':"x"}'));
});

test('fields are set and removed in any position', () => {
  const keys = fc.constantFrom('a', 'b', 'c', 'toString');
  fc.assert(
    fc.property(
      fc.dictionary(keys, fc.nat()),
      fc.dictionary(keys, fc.option(fc.nat(), { nil: undefined, freq: 2 })),
      (body, fields) => {
        expect(JSON.parse(withFields(JSON.stringify(body), fields))).toEqual(
          JSON.parse(JSON.stringify({ ...body, ...fields })),
        );
      },
    ),
    seeded(500),
  );
});

test('a missing or null parent is made', () => {
  expect(JSON.parse(withJsonAt('{"a":1}', ['k', 'on'], 'true'))).toEqual({ a: 1, k: { on: true } });
  expect(JSON.parse(withJsonAt('{"k":null}', ['k', 'on'], 'true'))).toEqual({ k: { on: true } });
});

test('the scanner finds each value where a parser does', () => {
  const check = (text, node, path) => {
    expect(jsonRangeAt(text, path)).toEqual([node.offset, node.offset + node.length]);
    if (node.type === 'array') node.children.forEach((child, index) => check(text, child, [...path, index]));
    if (node.type === 'object')
      for (const {
        children: [key, value],
      } of node.children)
        check(text, value, [...path, key.value]);
  };
  const awkward = fc.string({ unit: fc.constantFrom('"', '\\', '[', '}', ',', ':', ' ', 'a', '\n') });
  fc.assert(
    fc.property(
      fc.jsonValue({ stringUnit: awkward.map((text) => text[0] ?? '"') }),
      fc.constantFrom(0, 2, '\t'),
      (value, indent) => {
        const text = ` ${JSON.stringify(value, null, indent)}\r\n`;
        check(text, parseTree(text), []);
        expect(toPlain(parseJson(text))).toEqual(JSON.parse(text));
      },
    ),
    seeded(500),
  );
});
