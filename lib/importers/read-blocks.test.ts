import { describe, expect, test } from 'vitest';
import { withBlocks } from '../case/block-edits';
import { doc, tool } from '../testing/blocks';
import { caseOf, problemFrom, tokenizer } from '../testing/engine';
import { readBlocks } from './read-blocks';

const read = (name, content) =>
  readBlocks(name, Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)), (text) =>
    tokenizer.count(text),
  );
const SAVED_AS = {
  clean: (text) => text,
  'Windows saves it': (text) => `\ufeff\r\n${text.replaceAll('\n', '\r\n')}\r\n\r\n`,
};

describe.each(Object.entries(SAVED_AS))('as %s', (_how, saved) => {
  test('Markdown is cut at its headings, and not inside a fence', () => {
    const blocks = read(
      'guide.md',
      saved('Intro.\n\n# Leave\n## Days\nFifteen.\nA year.\n\n```sh\n# not a heading\n\nls\n```\n# End'),
    );
    expect(blocks.map(({ id, title, text }) => [id, title, text])).toEqual([
      ['guide.md#1', undefined, 'Intro.'],
      ['guide.md#2', 'Leave › Days', 'Fifteen.\nA year.\n\n```sh\n# not a heading\n\nls\n```'],
      ['guide.md#3', undefined, 'End'],
    ]);
  });

  test('JSON Lines keeps a retriever’s metadata and its restrictions', () => {
    const lines = [
      '{"page_content": "One.", "metadata": {"source": "a.pdf", "page": 3, "score": 0.9, "user_id": "u-2"}}',
      '',
      '{"id": 7, "Text": "Two."}',
    ];
    expect(read('hits.jsonl', saved(lines.join('\n')))).toEqual([
      {
        id: 'hits.jsonl#1',
        kind: 'document',
        source: 'a.pdf',
        document: 'a.pdf',
        pages: 3,
        user: 'u-2',
        text: 'One.',
        extra: { score: 0.9 },
      },
      { id: '7', kind: 'document', source: 'hits.jsonl', document: 'hits.jsonl', text: 'Two.' },
    ]);
  });
});

test('a long text becomes passages of whole sentences, and none of it is lost', () => {
  const text = Array.from({ length: 400 }, (_, n) => `규칙 ${n}번을 지킨다.`).join(' ');
  const texts = read('rules.txt', text).map((block) => block.text);
  expect(texts.join(' ')).toBe(text);
  expect(Math.max(...texts.map((each) => tokenizer.count(each)))).toBeLessThanOrEqual(420);
});

test('records with no text of their own go in as JSON', () => {
  expect(read('t.json', { results: [{ id: 'T-1', priority: 'high' }, 'A line.'] }).map(({ text }) => text)).toEqual([
    '{"id":"T-1","priority":"high"}',
    'A line.',
  ]);
});

test('tool lists of OpenAI, Anthropic and MCP read alike', () => {
  const [name, description, schema] = ['f', 'Does.', { type: 'object' }];
  const lists = [
    [{ type: 'function', function: { name, description, parameters: schema } }],
    { tools: [{ name, description, input_schema: schema }] },
    { result: { tools: [{ name, description, inputSchema: schema }] } },
  ];
  for (const list of lists)
    expect(read('tools.json', list)).toEqual([
      { id: 'f', kind: 'tool', definition: { name, description, parameters: schema } },
    ]);
});

test('OpenAPI gives a tool for each operation, grouped, with notes and the schema of its results', () => {
  const blocks = read(
    'api.yaml',
    `openapi: 3.0.0
tags: [{ name: pets, description: Ids are numbers. }]
paths:
  /pets/{id}:
    parameters: [{ $ref: '#/components/parameters/id' }, { name: X-Key, in: header }]
    get:
      tags: [pets]
      responses: { 200: { content: { application/json: { schema: { $ref: '#/components/schemas/Pet' } } } } }
    put:
      operationId: pets.update
      summary: Updates a pet.
      requestBody: { required: true, content: { application/json: { schema: { type: string, x-internal: 1 } } } }
components:
  parameters: { id: { name: id, in: path, required: true, schema: { type: number, minimum: 1.0 } } }
  schemas: { Pet: { properties: { example: { type: string }, mother: { $ref: '#/components/schemas/Pet' } } } }`,
  );
  const id = { type: 'number', minimum: 1 };
  expect(blocks).toEqual([
    {
      id: 'get_pets_id',
      kind: 'tool',
      group: 'pets',
      definition: {
        name: 'get_pets_id',
        description: 'GET /pets/{id}',
        parameters: { type: 'object', properties: { id }, required: ['id'] },
      },
      returns: { properties: { example: { type: 'string' }, mother: { type: 'object' } } },
    },
    {
      id: 'pets_update',
      kind: 'tool',
      definition: {
        name: 'pets_update',
        description: 'Updates a pet.',
        parameters: { type: 'object', properties: { id, body: { type: 'string' } }, required: ['id', 'body'] },
      },
    },
    { id: 'pets-notes', kind: 'guideline', group: 'pets', text: 'Ids are numbers.' },
  ]);
});

test.each([
  ['a.jsonl', '{"text": "a"}\n{"text": "b"}\n{"text": ', { code: 'bad_json', place: { line: 3 } }],
  ['a.txt', ' \n', { code: 'empty_input' }],
  [
    'a.json',
    '[{"text": "a"}, {"text": "b", "expires": "soon"}]',
    { code: 'bad_date', place: { path: [1, 'expires'] } },
  ],
])('%s %j is refused', (name, text, problem) => {
  expect(problemFrom(() => read(name, text))).toMatchObject({ ...problem, place: { ...problem.place, file: name } });
});

test('adding keeps a tool’s first definition, renames a taken id, and grants only new documents', () => {
  const subject = caseOf({
    asker: { user: 'u' },
    blocks: [doc('x', 'Secret.', { document: 'hr' }), tool('f', 'First.')],
  });
  const { subject: next, skipped } = withBlocks(subject, [
    doc('x', 'Mine.', { document: 'mine' }),
    doc('y', 'More.', { document: 'hr' }),
    tool('f', 'Second.'),
  ]);
  expect(next.blocks.map(({ id }) => id)).toEqual(['x', 'f', 'x (2)', 'y']);
  expect([skipped, next.asker.documents]).toEqual([1, ['mine']]);
});
