import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { tokenizer } from '../testing/engine';
import { readSetFile } from './read-set';

const read = (text, name = 'set.csv') =>
  readSetFile(name, typeof text === 'string' ? Buffer.from(text) : text, tokenizer);
const questions = async (...args) => (await read(...args)).items.map(({ question }) => question);
const problem = (...args) =>
  read(...args).then(
    () => 'accepted',
    (error) => error.problem,
  );

const HEAD = ['question', 'contains', 'does not contain', 'valid JSON', 'evidence'];
const ROWS = [
  ['한도는, 얼마인가요?', '300,000; 분기|quarter', 'sorry', '', '한도는 "30만 원".\n분기마다.'],
  ['When?', '2026-04-13', '', 'TRUE', ''],
];
const sheet = (rows = [HEAD, ...ROWS], options = {}) => Papa.unparse(rows, { newline: '\n', ...options });

test('a clean sheet', async () => {
  expect(await questions(sheet())).toMatchObject([
    {
      question: '한도는, 얼마인가요?',
      expect: { facts: [['300,000'], ['분기', 'quarter']], not_contains: ['sorry'] },
      evidence: [{ kind: 'document', text: '한도는 "30만 원".\n분기마다.' }],
    },
    { question: 'When?', expect: { facts: [['2026-04-13']], valid_json: true }, evidence: [] },
  ]);
});

test.each([
  ['semicolons', sheet(undefined, { delimiter: ';' })],
  ['tabs', sheet(undefined, { delimiter: '\t' })],
  ['every cell quoted', sheet(undefined, { quotes: true })],
  ['a BOM and CRLF', `\ufeff${sheet().replaceAll('\n', '\r\n')}\r\n`],
  ['a code fence', `\`\`\`csv\n${sheet()}\n\`\`\`\n`],
  ['CR alone', sheet().replaceAll('\n', '\r')],
  ['a sep line', `sep=;\n${sheet(undefined, { delimiter: ';' })}`],
  [
    'a title and empty rows',
    sheet([['Questions', '', '', '', ''], [], HEAD, ['', '', '', '', ''], ROWS[0], [], ROWS[1], [' ']]),
  ],
  ['a title that is one of our headings', `Questions\n\n${sheet()}`],
  ['an empty column on the left', sheet([HEAD, ...ROWS].map((row) => ['', ...row]))],
  ['the header again', sheet([HEAD, ROWS[0], HEAD, ROWS[1]])],
  ['other headings', sheet([[' QUESTION ', 'Must_Contain', 'Not Contains (optional)', 'JSON?', 'Context 1'], ...ROWS])],
  [
    'Korean headings, decomposed',
    sheet([['질문', '정답', '금지어', 'JSON', '근거'].map((text) => text.normalize('NFD')), ...ROWS]),
  ],
  ['a date as the spreadsheet spells it', sheet().replace('2026-04-13', '4/13/2026').replace('TRUE', 'Yes')],
])('with %s it reads the same', async (_, text) => {
  expect(await questions(text)).toEqual(await questions(sheet()));
  expect(await questions(text, 'Pasted rows')).toEqual(await questions(sheet()));
});

test('JSON Lines, a JSON list and a YAML list read like the sheet', async () => {
  const records = [
    { question: ROWS[0][0], contains: ['300,000', ['분기', 'quarter']], not_contains: 'sorry', evidence: [ROWS[0][4]] },
    { Question: 'When?', expect: { facts: '2026-04-13', valid_json: true } },
  ];
  const clean = await questions(sheet());
  expect(await questions(records.map((record) => JSON.stringify(record)).join('\r\n\r\n'), 'a.jsonl')).toEqual(clean);
  expect(await questions(JSON.stringify(records, null, 2), 'a.json')).toEqual(clean);
  expect(await questions(records.map((record) => `- ${JSON.stringify(record)}`).join('\n'), 'a.yaml')).toEqual(clean);
});

test('one column may hold commas, and a column that is not used is named', async () => {
  expect(await questions('question\nOne, two?\n"Three, four?"')).toMatchObject([
    { question: 'One, two?' },
    { question: 'Three, four?' },
  ]);
  expect(await read('question,contians,{team},calls tool,cites\nWhy?,x,HR,search; fetch,1')).toMatchObject({
    unused: ['contians'],
    items: [
      { line: 2, question: { variables: { team: 'HR' }, expect: { calls_tool: ['search', 'fetch'], cites: ['1'] } } },
    ],
  });
});

test('cases and requests are read as such, even with a line that looks like a header', async () => {
  const request = JSON.stringify({ model: 'Qwen3-8B', messages: [{ role: 'user', content: 'Hi' }] });
  const subject = JSON.stringify({ model: 'Qwen3-8B', prompt: 'assistant', question: 'Why?' });
  const { items } = await read(`${request}\n${subject}\n{"question": "How?"}`, '-');
  expect(items).toMatchObject([
    { subject: { request } },
    { subject: { question: 'Why?' } },
    { question: { question: 'How?' } },
  ]);
  const yaml = `# One\n# two\n# three\nmodel: Qwen3-8B\nprompt: assistant\nquestion: |\n  Question\n  Why?`;
  expect((await read(yaml, '-')).items).toMatchObject([{ subject: { prompt: 'assistant' } }]);
});

test.each([
  ['question,contains\n"Two\nlines",a\nOne, two?,b', 'too_many_cells', 4],
  ['question,contains\nWhy?,a\n"Open,b\nNext?,c', 'unclosed_quote', 3],
  ['question,contains\nWhen?,4/1/2026', 'bad_date', 2],
  ['question,refuses\nWhy?,X', 'unclear_mark', 2],
  ['question,refuses\nWhy?,perhaps', 'wrong_type', 2],
  ['question,contains\n,a', 'no_question', 2],
  ['a,b\n1,2', 'no_question_column', undefined],
  ['question,contains\n', 'no_rows', undefined],
  [Buffer.from([0xc1, 0xfa, 0xb9, 0xae]), 'sheet_not_utf8', undefined],
])('%j is refused as %s', async (text, code, line) => {
  const { place, ...found } = await problem(text);
  expect([found.code, place.file, place.line]).toEqual([code, 'set.csv', line]);
});
