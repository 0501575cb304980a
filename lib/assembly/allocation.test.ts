import { describe, expect, test } from 'vitest';
import { doc, turn, turns, words } from '../testing/blocks';
import { decisionsOf, planOf, problemFrom } from '../testing/engine';

const docs = (count) =>
  Array.from({ length: count }, (_, index) => doc(`d${index + 1}`, words(40, 'abcdefghij'[index])));
const keptIn = ({ plan }) =>
  plan.decisions
    .filter(({ outcome }) => outcome === 'kept')
    .map(({ id }) => id)
    .join(' ');

describe('dynamic allocation', () => {
  const dynamic = (blocks, shares, fields) =>
    planOf({ window: 300, blocks, policies: { allocation: 'dynamic', shares }, ...fields });

  test('a layer’s minimum is held against the layers before it', () => {
    const blocks = [...docs(8), ...turns(6)];
    expect(keptIn(dynamic(blocks, {}))).toBe('d1 d2 d3 d4 d5 d6');
    const held = dynamic(blocks, { history: { min: 70 } });
    expect(keptIn(held)).toBe('d1 d2 d3 d4 t6 t5 t4');
    expect(decisionsOf(held).d5).toBe('held_for_others');
  });

  test('what a layer does not use of its minimum flows on, both ways', () => {
    const shares = { evidence: { min: 200 }, history: { min: 200 } };
    expect(keptIn(dynamic([...docs(8), ...turns(1)], shares))).toBe('d1 d2 d3 d4 d5 t1');
    expect(keptIn(dynamic([...docs(1), ...turns(9)], shares))).toBe('d1 t9 t8 t7 t6 t5 t4 t3');
  });

  test('layers go by their priority, required blocks first of all, and none passes its maximum', () => {
    const blocks = [...docs(3), doc('pinned', 'x', { required: true }), ...turns(9)];
    const planned = dynamic(blocks, { history: { priority: 1, max: 100 } });
    expect(keptIn(planned)).toBe('pinned t9 t8 t7 t6 d1 d2 d3');
    expect(planned.plan.caps).toEqual({ history_max: 100 });
    expect(dynamic(blocks, { history: { max: 100 } }, { budget: { history_max: 30 } }).plan.caps.history_max).toBe(30);
  });

  test('a minimum above the maximum is refused', () => {
    expect(problemFrom(() => dynamic([], { history: { min: 9, max: 5 } })).place.path).toEqual([
      'policies',
      'shares',
      'history',
      'min',
    ]);
  });
});

describe('the remainder', () => {
  const maxTokens = ({ plan }) => JSON.parse(plan.request).max_tokens;

  test.each([
    [0, 4, 4],
    [64, 4, 64],
  ])('with a margin of %i and a boundary of %i, %i tokens stay free', (margin, boundary, free) => {
    const planned = planOf({
      window: 16_384,
      budget: { response_reserve: 512, margin },
      policies: { output: 'remainder', boundary },
    });
    expect(maxTokens(planned)).toBe(16_384 - planned.plan.input_tokens - free);
    expect(planned.plan).toMatchObject({ output_reserve: 512, max_tokens: maxTokens(planned) });
  });

  test('packs against the same reserves', () => {
    const fields = { window: 400, budget: { response_reserve: 150 }, blocks: docs(8) };
    expect(decisionsOf(planOf({ ...fields, policies: { output: 'Remainder' } }))).toEqual(decisionsOf(planOf(fields)));
  });
});

describe('the sliding window', () => {
  test('of turns, or of messages in whole turns', () => {
    expect(keptIn(planOf({ blocks: turns(5), policies: { history_turns: 2 } }))).toBe('t5 t4');
    expect(keptIn(planOf({ blocks: turns(5), policies: { history_messages: 5 } }))).toBe('t5 t4');
    expect(keptIn(planOf({ blocks: turns(5), policies: { history_turns: 0 } }))).toBe('');
  });

  test('stretches to a required turn, and a case can lift the prompt’s', () => {
    const blocks = [turn('a'), turn('b', 'x', { required: true }), turn('c')];
    const prompt = { layers: { persona: 'x' }, policies: { history_turns: 1 } };
    expect(keptIn(planOf({ prompt, blocks }))).toBe('c b');
    expect(keptIn(planOf({ prompt, blocks, policies: { history_turns: null } }))).toBe('c b a');
  });
});

test('a disabled block takes part in nothing', () => {
  const blocks = [
    doc('new', 'x', { supersedes: 'old', disabled: true, required: true }),
    doc('old', 'y'),
    turn('a'),
    turn('b', 'z', { disabled: 'yes' }),
  ];
  const planned = planOf({ blocks, policies: { history_turns: 1 } });
  expect(decisionsOf(planned)).toEqual({ new: 'disabled', old: 'fits', a: 'fits', b: 'disabled' });
  expect(planned.plan.status).toBe('ready');
});

test('stuffing sends all that the asker may see, and says by how much it overflows', () => {
  const blocks = [
    doc('a', 'same', { expires: '2020-01-01' }),
    doc('b', 'same'),
    doc('c', words(200)),
    doc('secret', 'x'),
  ];
  const fields = {
    now: '2026-01-01',
    asker: { documents: ['a', 'b', 'c'] },
    blocks,
    budget: { rag_max: 10 },
    policies: { stuff: true },
  };
  expect(decisionsOf(planOf(fields))).toEqual({ a: 'stuffed', b: 'stuffed', c: 'stuffed' });
  const { plan } = planOf({ ...fields, window: 100 });
  expect(plan).toMatchObject({
    status: 'over_budget',
    notices: [{ code: 'request_overflows', params: { excess: plan.input_tokens - 99 } }],
  });
});
