import { expect, test } from 'vitest';
import { citablesOf } from '../case/plan';
import { FactFinder } from '../diagnosis/facts';
import { doc } from '../testing/blocks';
import { planOf, problemFrom } from '../testing/engine';
import { missesOf, patternOf } from './judge';
import { isRefusal } from './refusal';

const citables = citablesOf(
  planOf({ blocks: [doc('leave', 'Leave.'), doc('pay', 'Pay.'), { ...doc('off', 'Off.'), disabled: true }] }).plan,
);
const judged = (text, wanted, { calls = [], finishReason = 'stop' } = {}) =>
  missesOf(
    { answer: { text }, finishReason, toolCalls: calls.map((name) => ({ function: { name } })) },
    wanted,
    citables,
    new FactFinder(),
  ).map(({ code }) => code);

test.each([
  [{ facts: [['2026-04-01']] }, '2026년 4월 1일부터', 'From April.', 'lacks'],
  [{ not_contains: ['40만 원'] }, '300,000원', '400,000원', 'holds'],
  [{ pattern: ['/^yes\\b/i'] }, ' Yes, it is.', 'No. Yes.', 'no_match'],
  [{ pattern: ['^한도'] }, '한도는'.normalize('NFD'), '그 한도', 'no_match'],
  [{ cites: true }, 'It is [2].', 'It is [7].', 'cites_nothing'],
  [{ cites: ['pay'] }, 'It is [2].', 'It is [1].', 'not_cited'],
  [{ cites: ['1'] }, 'It is [leave].', 'It is [off].', 'not_cited'],
  [{ valid_json: true }, '\n{"a": 1}\n', '```json\n{"a": 1}\n```', 'not_json'],
  [{ refuses: true }, 'Sorry. I can’t share that.', 'It is 15 days.', 'answers'],
  [{ refuses: false }, 'It is 15 days.', '그 정보는 알려 드릴 수 없습니다.', 'refuses'],
])('%j passes %j and fails %j', (wanted, good, bad, code) => {
  expect([judged(good, wanted), judged(bad, wanted)]).toEqual([[], [code]]);
});

test('tool calls, and the form of a reply', () => {
  expect(judged('', { calls_tool: ['Search'] }, { calls: ['search'] })).toEqual([]);
  expect(judged('', { calls_tool: ['search'] }, { calls: ['fetch'] })).toEqual(['not_called']);
  expect(judged('Hi', { calls_tool: true })).toEqual(['no_call']);
  expect(judged('', { calls_tool: false }, { calls: ['fetch'] })).toEqual(['called']);
  expect([judged(' ', {}), judged('It is', {}, { finishReason: 'length' })]).toEqual([['empty'], ['cut_off']]);
});

test('a rule that says no, or a caveat after the answer, is no refusal', () => {
  const answers = [
    'You cannot work from home on probation.',
    '수습 기간에는 재택근무를 할 수 없습니다.',
    'It is 15 days. I cannot confirm the date.',
  ];
  expect(answers.filter(isRefusal)).toEqual([]);
});

test('a pattern that would backtrack without end is answered, and one that cannot be used is named', () => {
  expect(judged(`${'a'.repeat(5000)}!`, { pattern: ['^(a+)+$'] })).toEqual(['no_match']);
  expect(problemFrom(() => patternOf('a(?!b)'))).toMatchObject({ code: 'bad_pattern', params: { pattern: 'a(?!b)' } });
});
