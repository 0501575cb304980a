import { expect, test } from 'vitest';
import { citablesOf } from '../case/plan';
import { doc, words } from '../testing/blocks';
import { planOf } from '../testing/engine';
import { citationsIn } from './citations';

const { plan } = planOf({
  asker: { documents: ['a', 'b', 'long', 'long2'] },
  budget: { rag_max: 120 },
  policies: { evidence_format: 'grounded' },
  blocks: [
    doc('long', words(200), { source: 'ops/runbook.md' }),
    doc('a', 'A', { source: 'ops/runbook.md', title: 'Leave, and pay' }),
    doc('b', 'B', { found_by: { id: 'rte_7', text: 'x' } }),
    doc('long2', words(201), { source: 'faq.md' }),
    doc('secret', 'S', { source: 'salaries.md' }),
    { id: 'advice', kind: 'guideline', text: 'G' },
    { id: 'ticket', kind: 'tool_result', tool: 'get_ticket', result: 'T' },
  ],
});
const check = (answer) =>
  citationsIn(answer, citablesOf(plan)).map(({ name, verdict, block }) =>
    [name, verdict, block].filter(Boolean).join(' '),
  );

test.each([
  ['Yes [1][2], no [3].', ['1 ok a', '2 ok b', '3 unknown']],
  ['됩니다[자료 1, 자료 2]. 근거 2에 따르면【1】', ['자료 1 ok a', '자료 2 ok b', '근거 2 ok b', '1 ok a']],
  ['See [1-3].', ['1 ok a', '2 ok b', '3 unknown']],
  [
    '[Runbook.md] [faq.md] [salaries.md] [Source: other.pdf]',
    ['Runbook.md ok a', 'faq.md excluded long2', 'salaries.md unknown', 'other.pdf unknown'],
  ],
  ['[Leave, and pay] [long] [get_ticket]', ['Leave, and pay ok a', 'long excluded long', 'get_ticket ok ticket']],
  [
    '[rte_7] [검색표현 rte_7 · 인용 불가] [advice] [ruf_99]',
    ['rte_7 not_citable b', '검색표현 rte_7 · 인용 불가 not_citable b', 'advice not_citable advice', 'ruf_99 unknown'],
  ],
  ['Use `x[1]` or\n```\ny[2]\n```\n[a link](https://a.test) [참고] - [x] in [2024], 자료 3개', []],
  [
    '```json\n{"sentences": [{"text": "One [2].", "evidence_ids": ["a", "rte_7"]}, {"text": "Two.", "citations": [1, {"id": "zzz"}], "evidence": "a quoted line", "count": 7}]}\n```',
    ['2 ok b', 'a ok a', 'rte_7 not_citable b', '1 ok a', 'zzz unknown'],
  ],
  ['{"claims": [{"근거": ["long2", "cut off', ['long2 excluded long2']],
])('%j', (answer, expected) => expect(check(answer)).toEqual(expected));

test('an answer that nests without end is read as far as it is sane', () => {
  expect(check(`{"citations": [1], "a": ${'{"a":'.repeat(50_000)}`)).toEqual(['1 ok a']);
});

test('a number names nothing when the format prints none', () => {
  const unnumbered = planOf({ blocks: [doc('a', 'A')], policies: { evidence_template: '{text}' } }).plan;
  expect(citationsIn('[1]', citablesOf(unnumbered))).toMatchObject([{ verdict: 'unknown' }]);
});

test('a citation knows its place in the answer', () => {
  for (const answer of ['가 [1, faq.md] 나', '{"sources": ["a", 2], "text": "\\n[1]"}'])
    for (const { start, end, name } of citationsIn(answer, citablesOf(plan)))
      expect(answer.slice(start, end)).toBe(name);
});
