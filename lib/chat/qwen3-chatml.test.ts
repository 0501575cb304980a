import fc from 'fast-check';
import { expect, test } from 'vitest';
import { totalTokens } from '../case/plan';
import { awkwardRequest, seeded } from '../testing/arbitraries';
import { planRequest, problemFrom } from '../testing/engine';

const user = (content) => ({ role: 'user', content });
const assistant = (content, fields) => ({ role: 'assistant', content, ...fields });
const textOf = (messages, fields) => planRequest({ messages, ...fields }).prompt.text;
const HI = '<|im_start|>user\nHi<|im_end|>\n';
const REPLY = '<|im_start|>assistant\n';

test.each([
  ['Qwen3-8B', {}, ''],
  ['Qwen3-8B', { chat_template_kwargs: { enable_thinking: false } }, '<think>\n\n</think>\n\n'],
  ['Qwen3-8B', { chat_template_kwargs: { enable_thinking: 'false' } }, ''],
  ['Qwen3-8B', { enable_thinking: false }, ''],
  ['Qwen3-8B', { reasoning_effort: 'none' }, '<think>\n\n</think>\n\n'],
  ['Qwen3-4B-Instruct-2507', { chat_template_kwargs: { enable_thinking: false } }, ''],
  ['Qwen3-4B-Thinking-2507', { chat_template_kwargs: { enable_thinking: false } }, '<think>\n'],
])('%s with %j opens its reply with %j', (model, fields, opening) => {
  expect(textOf([user('Hi')], { model, ...fields })).toBe(HI + REPLY + opening);
});

test('reasoning survives only after the last question', () => {
  const text = textOf([
    user('Hi'),
    assistant('<think>\nold\n</think>\n\nA'),
    user('Hi'),
    assistant('B', { reasoning_content: '\nnew\n' }),
    { role: 'tool', content: 'R' },
  ]);
  expect(text).toBe(
    `${HI}${REPLY}A<|im_end|>\n${HI}${REPLY}<think>\nnew\n</think>\n\nB<|im_end|>\n<|im_start|>user\n<tool_response>\nR\n</tool_response><|im_end|>\n${REPLY}`,
  );
});

test('tools are printed as vLLM normalises them', () => {
  const text = textOf([user('Hi')], { tools: [{ own: 1, function: { strict: false, own: 2, name: 'f' } }] });
  expect(text).toContain(
    '<tools>\n{"type": "function", "function": {"name": "f", "description": null, "parameters": null, "strict": false}}\n</tools>',
  );
});

test('arguments are printed again, and broken ones are reported', () => {
  const calls = ['{"b":1.0,"2":1E3}', '{"cut'].map((written) => ({ function: { name: 'f', arguments: written } }));
  const { plan, prompt } = planRequest({ messages: [assistant(null, { tool_calls: calls }), user('Hi')] });
  expect(prompt.text).toContain(
    '"arguments": {"b": 1.0, "2": 1000.0}}\n</tool_call>\n<tool_call>\n{"name": "f", "arguments": {}}',
  );
  expect(plan.notices).toMatchObject([{ code: 'arguments_dropped', block: 'message-1' }]);
});

test('a developer message pulls every system message to the front', () => {
  const text = textOf([user('Hi'), { role: 'developer', content: 'A' }, { role: 'system', content: 'B' }]);
  expect(text).toBe(`<|im_start|>system\nA\n\nB<|im_end|>\n${HI}${REPLY}`);
});

test('a role that the template ignores is shown as left out', () => {
  const { plan } = planRequest({ messages: [{ role: 'function', content: 'lost' }, user('Hi')] });
  expect(plan.decisions.map(({ reason }) => reason)).toEqual(['not_rendered', 'as_sent']);
});

test('a continued message is left open', () => {
  const fields = { continue_final_message: true, add_generation_prompt: false };
  expect(textOf([user('Hi'), assistant('Since')], fields)).toBe(`${HI}${REPLY}<think>\n\n</think>\n\nSince`);
});

test('an image is refused, with its place', () => {
  const problem = problemFrom(() => textOf([user([{ type: 'image_url', image_url: { url: 'x' } }])]));
  expect(problem).toMatchObject({ code: 'not_text_content', place: { path: ['messages', 0, 'content', 0] } });
});

test('spans cover the prompt, and layers add up to the input', () => {
  fc.assert(
    fc.property(awkwardRequest, (fields) => {
      const { plan, prompt } = planRequest(fields);
      let reached = { end: 0, tokenEnd: 0 };
      for (const span of prompt.spans) {
        expect([span.start, span.tokenStart]).toEqual([reached.end, reached.tokenEnd]);
        for (let token = span.tokenStart; token < span.tokenEnd; token++)
          expect(prompt.starts[token] >= span.start && prompt.starts[token] < span.end).toBe(true);
        reached = span;
      }
      expect([reached.end, reached.tokenEnd]).toEqual([prompt.text.length, prompt.ids.length]);
      expect(totalTokens(plan.layers)).toBe(plan.input_tokens);
    }),
    seeded(500),
  );
});

test('more messages than a call can take as arguments are rendered', () => {
  const messages = Array.from({ length: 140_000 }, () => user('Hi'));
  expect(textOf(messages) === HI.repeat(messages.length) + REPLY).toBe(true);
}, 60_000);
