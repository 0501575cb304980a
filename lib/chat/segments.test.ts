import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planRequest } from '../testing/engine';
import { cutsOf, segmentsAt, segmentsOf } from './segments';

const piecesOf = (text) =>
  segmentsOf(text, 'question').map(({ start, layer }, index, all) => [
    layer,
    text.slice(start, all[index + 1]?.start).trim(),
  ]);

test.each([
  ['[1] One.', '[2] Two.'],
  ['[자료 1]\n하나.', '[자료 2]\n둘.'],
  ['[runbook.md]\nOne.', '[faq.pdf]\nTwo.'],
  ['근거 1 [a]\n하나.', '근거 2 [b]\n둘.'],
  ['<doc id="a">\nOne.\n</doc>', '<doc id="b">\nTwo.\n</doc>'],
])('evidence is found by its markers: %j', (first, second) => {
  expect(piecesOf(`Be brief.\n\n${first}\n\n${second}\n\nQuestion: Why?`)).toEqual([
    ['system', 'Be brief.'],
    ['evidence', first],
    ['evidence', second],
    ['question', 'Question: Why?'],
  ]);
});

test('evidence is found by its headings', () => {
  const layers = piecesOf('## Context\n### Leave\nOne.\n### Pay\nTwo.\n## Question\nWhy?').map(([layer]) => layer);
  expect(layers).toEqual(['system', 'evidence', 'evidence', 'question']);
});

test.each(['What does a[1] mean?', 'Fix this:\n```\n[1] x\n[2] y\n```'])('%j stays whole', (text) =>
  expect(piecesOf(text)).toEqual([['question', text]]),
);

const BITS = [
  '[1] ',
  '[자료 2]',
  '\n',
  '\n\n',
  '<doc>',
  '</doc>',
  '## Context',
  '### a',
  'Question: ',
  '```',
  ' ',
  '한',
  '😀',
  'word',
];
const texts = fc.array(fc.constantFrom(...BITS), { minLength: 1, maxLength: 30 }).map((bits) => bits.join(''));

test('splitting changes no token, and the layers add up', () =>
  fc.assert(
    fc.property(texts, fc.constantFrom('system', 'user'), (content, role) => {
      const { plan, prompt } = planRequest({ messages: [{ role, content }] });
      expect(prompt.text).toBe(`<|im_start|>${role}\n${content}<|im_end|>\n<|im_start|>assistant\n`);
      expect(Object.values(plan.layers).reduce((sum, tokens) => sum + tokens)).toBe(plan.input_tokens);
    }),
    { seed: 5, numRuns: 1000 },
  ));

test('a user’s cuts follow their words when the text before them is edited', () => {
  const text = 'Intro. Same. Same. End.';
  const segments = [0, 13].map((start) => ({ start, layer: 'evidence' }));
  expect(segmentsAt(`More. ${text}`, cutsOf(text, segments), 'question').map(({ start }) => start)).toEqual([0, 19]);
});
