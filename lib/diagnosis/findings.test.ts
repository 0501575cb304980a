import { expect, test } from 'vitest';
import { planCase } from '../assembly/engine';
import { withCase } from '../importers/read-input';
import { caseOf, engine, exampleText } from '../testing/engine';
import { FactFinder } from './facts';
import { findingsOf } from './findings';
import { applyChange } from './change';
import { changeDiff } from './change-diff';

const finder = new FactFinder();
const findings = (subject) => findingsOf(subject, planCase(subject, engine), engine, finder);
const example = withCase({ text: exampleText, line: 1 }, (subject) => subject);

test.each([
  ['2026년 4월 1일부터', '2026-04-01', true],
  ['from April 1st, 2026', '2026.4.1', true],
  ['2026년 4월 15일', '2026-04-01', false],
  ['분기당 30만 원', '300,000원', true],
  ['1억 2천만 원', '120000000원', true],
  ['130만 원', '30만 원', false],
  ['제2조 30만 원', '300000', true],
  ['HR  Portal', 'hr portal', true],
])('%s holds %s: %s', (text, fact, holds) => expect(finder.has(text, [fact])).toBe(holds));

test('the example’s date is traced to its block, and each fix gets it in', () => {
  const [finding] = findings(example);
  expect(finding).toMatchObject({
    code: 'fact_left_out',
    block: 'training-2026#9',
    excerpt: { match: '2026년 4월 1일부터' },
  });
  expect(finding.fixes).toMatchObject([
    { change: { what: 'cap', where: 'prompt', edits: [{ path: ['budget', 'rag_max'], value: 663 }] }, pushesOut: [] },
    { change: { what: 'require' }, pushesOut: ['training-howto#1'] },
  ]);
  for (const { change } of finding.fixes)
    expect(findings(applyChange(example, change))).toMatchObject([{ code: 'fact_sent' }]);
});

test('a fact that only a denied block holds is reported as denied, naming no block and offering no fix', () => {
  const found = findings({ ...example, expect: { facts: [['연봉 구간']] } });
  expect(found).toEqual([
    {
      code: 'fact_denied',
      severity: 'warning',
      params: { fact: '연봉 구간', reason: expect.any(String) },
      fixes: [],
      fact: 0,
    },
  ]);
});

test.each([
  caseOf({ window: 10 }),
  caseOf({ budget: { system_max: 1 } }),
  caseOf({ window: 30, blocks: [{ id: 'a', kind: 'document', text: 'word '.repeat(40), required: true }] }),
  {
    format: 1,
    window: 50,
    request: '{"model": "Qwen3-8B", "max_tokens": 50, "messages": [{"role": "user", "content": "Hi"}]}',
  },
])('every fix for a plan that is not ready makes it ready (%#)', (subject) => {
  const [{ fixes }] = findings(subject);
  expect(fixes).not.toEqual([]);
  for (const { change } of fixes.filter((fix) => fix.change.what !== 'replan'))
    expect(planCase(applyChange(subject, change), engine).plan.status).toBe('ready');
});

test('a fix’s diff shows what it changes, and nothing of a denied block beside it', () => {
  const denied = { kind: 'document', id: 'secret-id', user: 'someone-else', text: 'secret text' };
  const subject = { ...example, blocks: example.blocks.flatMap((block) => [block, denied]) };
  const diffs = findings(subject)[0].fixes.map(({ change }) => changeDiff(subject, change));
  expect(diffs).toEqual([
    expect.stringContaining('+  rag_max: 663'),
    expect.stringMatching(/id: training-2026#9\n\+ +required: true/),
  ]);
  expect(diffs.join()).not.toMatch(/secret|someone-else/);
});
