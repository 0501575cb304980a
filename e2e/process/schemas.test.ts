import { readdirSync, readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseCase } from '../../lib/case/case';
import { caseText } from '../../lib/case/case-text';
import { jsonSchemas, SCHEMA_FOLDER } from '../../scripts/json-schemas';

const stored = (file) => JSON.parse(readFileSync(`${SCHEMA_FOLDER}/${file}`, 'utf8'));
const [checkCase, checkPrompt] = ['case', 'prompt'].map((kind) => {
  const validate = new Ajv().compile(stored(`${kind}.schema.json`));
  return (value) => (validate(value) ? [] : validate.errors.map(({ dataPath }) => dataPath));
});
const filesIn = (folder, name) =>
  readdirSync(folder, { recursive: true }).flatMap((file) => (name.test(file) ? `${folder}/${file}` : []));
const read = (file) => parse(readFileSync(file, 'utf8'), { merge: true });
const CASE = { model: 'Qwen3-8B', prompt: 'assistant', question: 'Why?' };

test.each(Object.entries(jsonSchemas()))('%s is what `npm run schemas` writes', (file, schema) => {
  expect(stored(file)).toEqual(schema);
});

test.each(filesIn('public', /\.yaml$/))('%s is a valid case, as shipped and as the workbench saves it', (file) => {
  expect(checkCase(read(file))).toEqual([]);
  expect(checkCase(parse(caseText(parseCase(read(file)))))).toEqual([]);
});

test.each(filesIn('prompts', /v[\d.]+\.yaml$/))('%s is a valid prompt', (file) => {
  expect(checkPrompt(read(file))).toEqual([]);
});

test.each([
  { ...CASE, window: '32K', thinking: 'yes', budget: { rag_max: null }, asker: { user: 17, documents: 'leave' } },
  { ...CASE, blocks: [{ id: 1, kind: 'memo', mine: [] }], policies: { compress_to: '50%' } },
  { request: '{"messages": []}' },
  { request: { messages: [] } },
])('%j is valid', (subject) => expect(checkCase(subject)).toEqual([]));

test.each([
  [{ window: 'large' }, '.window'],
  [{ question: ['Why?'] }, '.question'],
  [{ thinking: 'often' }, '.thinking'],
  [{ variables: { team: {} } }, ".variables['team']"],
  [{ prompt: { layers: { persona: [] } } }, '.prompt.layers.persona'],
  [{ blocks: [{ id: 'a', kind: 'document', text: {} }] }, '.blocks[0].text'],
  [{ blocks: [{ id: 'a', kind: 'tool', definition: 'search' }] }, '.blocks[0].definition'],
  [{ policies: { allocation: 'greedy' } }, '.policies.allocation'],
])('%j is marked at %s, and refused by the reader too', (fields, path) => {
  expect(checkCase({ ...CASE, ...fields })).toContain(path);
  expect(() => parseCase({ ...CASE, ...fields })).toThrow();
});

test('a prompt needs a persona, and numbers in its budget', () => {
  expect(checkPrompt({ layers: {} })).toContain('.layers');
  expect(checkPrompt({ layers: { persona: 'P' }, budget: { rag_max: 'lots' } })).toContain('.budget.rag_max');
});
