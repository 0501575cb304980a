import { expect, test } from 'vitest';
import { noTokens } from '../case/plan';
import { capacityOf } from './capacity';
import { findSizedModel } from './known-models';
import { prefixGainOf, requestTokens, sharesOf, standingPrefix } from './request-share';

const plan = {
  layers: { ...noTokens(), rules: 600, question: 30 },
  input_tokens: 630,
  output_reserve: 300,
  thinking_reserve: 200,
};
const capacity = (name, setup = {}) =>
  capacityOf(findSizedModel(name).architecture, { tp: 1, kvBlocks: 1001, ...setup }, requestTokens(plan));

test.each(['Qwen3-8B', 'gemma-3-4b', 'Qwen3.5-27B'])('the shares of a request on %s add up to it', (name) => {
  const found = capacity(name);
  expect(sharesOf(plan, found).reduce((sum, { gib }) => sum + gib, 0)).toBeCloseTo(found.request_gib, 9);
});

test('the reserves and the last block have shares of their own', () => {
  const shares = sharesOf(plan, capacity('Qwen3-8B'));
  expect(Object.fromEntries(shares.map(({ part, tokens }) => [part, tokens]))).toEqual({
    rules: 600,
    question: 30,
    thinking: 200,
    answer: 100,
    rounding: 14,
  });
  expect(shares[0].gib * 2 ** 30).toBeCloseTo(600 * 147_456);
});

test('a shared prefix is stored once, in whole blocks', () => {
  // 59 blocks a request, of which 37 are shared: (1000 − 37) ÷ 22.
  expect(prefixGainOf(capacity('Qwen3-8B'), 600, 630)).toMatchObject({
    cached_tokens: 592,
    whole_requests: { estimate: 43 },
  });
  expect(prefixGainOf(capacity('Qwen3-8B'), 9999, 624).cached_tokens).toBe(608);
});

test('nothing is gained with caching off, or from less than a block', () => {
  for (const found of [capacity('Qwen3-8B', { prefixCaching: false }), capacity('Qwen3.5-27B')])
    expect(prefixGainOf(found, 600, 630)).toEqual({
      cached_tokens: 0,
      saved_gib: 0,
      whole_requests: found.whole_requests,
    });
});

test('the standing prefix ends at the first thing that is chosen for the question', () => {
  const spans = ['template', 'rules', 'tools', 'evidence', 'rules'].map((layer, index) => ({
    layer,
    tokenStart: 10 * index,
  }));
  expect([standingPrefix(spans, true), standingPrefix(spans, false)]).toEqual([30, 20]);
});
