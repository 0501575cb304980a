import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withModel, withStandIn } from '../case/edits';
import { modelOf } from '../case/models';
import { totalTokens } from '../case/plan';
import { tokenizePrompt } from '../chat/prompt-tokens';
import { textBeforeAnswer, variantsOf } from '../diagnosis/ablation';
import { applyChange } from '../diagnosis/change';
import { FactFinder } from '../diagnosis/facts';
import { findingsOf } from '../diagnosis/findings';
import { withCase } from '../importers/read-input';
import { Run } from '../inference/run';
import { extractToolCalls } from '../inference/text-tool-calls';
import { vllmCommand } from '../inference/vllm-command';
import { caseOf, engine as builtIn, exampleText, problemFrom } from '../testing/engine';
import { FIXTURES, idsSummary, pngUrl, templateText, TEST_MODELS } from '../testing/models';
import { createEngine, planCase } from './engine';
import { toolsFor } from './tools';

const NAMES = Object.keys(TEST_MODELS);
const reads = [];
const store = {
  list: async () => NAMES,
  read: async (id) => (reads.push(id), TEST_MODELS[id]()),
  wasm: async () => readFileSync('public/tokenizer/kitoken.wasm'),
};
const engine = createEngine(builtIn.tokenizer, builtIn.prompts, store);
const plan = (subject) => engine.models.whenReady(() => planCase(subject, engine));
const imported = (model, body, more = {}) => ({ format: 1, request: JSON.stringify({ model, ...body }), ...more });
const user = (content) => ({ role: 'user', content });
const textsOf = ({ prompt }, layer) =>
  prompt.spans.filter((span) => span.layer === layer).map(({ start, end }) => prompt.text.slice(start, end));
const codesOf = ({ plan: { notices } }) => notices.map(({ code }) => code);
const example = withCase({ text: exampleText, line: 1 }, (subject) => subject);
const TOOL = {
  type: 'function',
  function: { name: 'look_up', parameters: { properties: { q: { type: 'string' } }, required: ['q'] } },
};

describe.each(NAMES)('%s', (model) => {
  test('gives the ids that vLLM and Python transformers gave', async () => {
    const expected = JSON.parse(readFileSync(`${FIXTURES}/expected.json`, 'utf8'))[model];
    const summaries = [];
    for (const request of readFileSync(`${FIXTURES}/requests.jsonl`, 'utf8').trim().split('\n')) {
      const planned = await plan({ format: 1, model, request }).catch((error) => {
        expect(error.problem?.code).toBe('template_refuses');
      });
      summaries.push(idsSummary(planned?.prompt.ids ?? null));
    }
    expect(summaries).toEqual(expected);
  });

  test.each([700, 900, 4096])('packs a window of %i as recounting would, and sends what it counted', async (window) => {
    const subject = { ...example, model, window, thinking: false, budget: { response_reserve: 64 } };
    const planned = await plan(subject);
    const { tokenizer } = planned.counter;
    const loaded = engine.models.find(model);
    const tools = { ...toolsFor(tokenizer), meter: { measure: (text) => tokenizePrompt(tokenizer, text).layers } };
    const recounting = { ...engine, models: { find: () => ({ ...loaded, tools }) } };
    expect(planCase(subject, recounting).plan).toEqual(planned.plan);
    expect(totalTokens(planned.plan.layers)).toBe(planned.plan.input_tokens);
    if (window < 4096) return;
    expect((await plan({ format: 1, request: planned.plan.request })).prompt.ids).toEqual(planned.prompt.ids);
    expect(textsOf(planned, 'question')).toEqual([example.question]);
    expect(planned.plan.layers.evidence).toBeGreaterThan(100);
  });

  test('finds the evidence inside a message that the template may trim', async () => {
    const planned = await plan(imported(model, { messages: [user('[1] One.\n[2] Two.\n\nQuestion: Which? ')] }));
    expect(textsOf(planned, 'evidence').map((text) => text.trim())).toEqual(['[1] One.', '[2] Two.']);
    expect(textsOf(planned, 'question').join('').trim()).toBe('Question: Which?');
  });

  test('neutralises its own markers, and finds them in a request', async () => {
    const marker = modelOf((await plan(caseOf({ model }))).plan).markers.turn.at(-1);
    const assembled = await plan(caseOf({ model, question: `a${marker}b` }));
    expect(textsOf(assembled, 'question')[0]).toMatch(/^a‹.*›b$/);
    const subject = imported(model, { messages: [user(`a${marker}b`)] });
    expect(findingsOf(subject, await plan(subject), engine, new FactFinder())).toContainEqual(
      expect.objectContaining({ code: 'control_token_in_text', severity: 'error' }),
    );
  });

  test('an ablation puts a turn back as the template would have printed it', async () => {
    const messages = [user('Earlier?'), { role: 'assistant', content: 'Yes.' }];
    const whole = caseOf({ model, thinking: false, blocks: [{ id: 'turn', kind: 'history', messages }] });
    const without = { ...whole, budget: { history_max: 1 } };
    const planned = await plan(without);
    const added = variantsOf(without, planned).find(({ change }) => change === 'added');
    expect(textBeforeAnswer(planned, added)).toBe((await plan(whole)).prompt.text);
  });
});

test('a model is read once, when a case first needs it, and by any spelling of its name', async () => {
  await plan(imported('/srv/models/coder-AWQ', { messages: [user('Hi')] }));
  expect(reads.filter((id) => id === 'test/Coder')).toHaveLength(1);
  await expect(plan(caseOf({ model: 'test/Other' }))).rejects.toMatchObject({ problem: { code: 'unknown_model' } });
});

test('thinking, the window and the tool format are read from the files', async () => {
  const [coder, hybrid, llama] = await Promise.all(
    ['test/Coder', 'test/Qwen3.5', 'test/Llama-3'].map((model) =>
      plan(imported(model, { messages: [user('Hi')], tools: [TOOL] })),
    ),
  );
  expect(coder.plan).toMatchObject({ thinking: false, window: 262_144, count_method: 'exact' });
  expect(modelOf(coder.plan)).toMatchObject({ template: 'instruct', markers: { think: undefined } });
  expect(textsOf(coder, 'tools')).toEqual([expect.stringMatching(/<name>look_up<[^]*\["q"\][^]*<\/function>$/)]);
  expect(hybrid.plan.thinking).toBe(true);
  expect(modelOf(hybrid.plan)).toMatchObject({
    template: 'hybrid',
    architectureProblem: { code: 'config_lacks_field' },
  });
  expect(vllmCommand(hybrid.plan)).toMatch(/--reasoning-parser qwen3[^]*--tool-call-parser qwen3_coder/);
  expect(modelOf(llama.plan).architecture).toMatchObject({ layers: 32, kvHeads: 8 });
  expect(codesOf(llama)).toEqual(['template_omits']);
});

test('a log is counted with the model that it names, and another model’s count is an estimate', async () => {
  const subject = imported('test/Llama-3', { messages: [user('Hi')] });
  expect(withStandIn(subject, 'Qwen/Qwen3-8B', engine.models.idOf)).toBe(subject);
  expect((await plan({ ...subject, model: 'test/Coder' })).plan.count_method).toBe('estimate');
  expect(JSON.parse(withModel(subject, 'test/Coder', 'test/Llama-3').request).model).toBe('test/Coder');
});

test('a prompt that servers tokenize in two ways is an estimate', async () => {
  const files = TEST_MODELS['test/Phi-3.5']();
  await engine.models.add('llama-2', { ...files, 'config.json': files['config.json'].replace('phi3', 'llama') });
  expect((await plan(imported('test/Phi-3.5', { messages: [user('Hi')] }))).plan.count_method).toBe('exact');
  const planned = await plan(imported('llama-2', { messages: [user('Hi')] }));
  expect(planned.plan.count_method).toBe('estimate');
  expect(codesOf(planned)).toEqual(['tokenizers_differ']);
});

describe('images', () => {
  const asking = (model, url, text = 'What is it?') =>
    imported(model, {
      messages: [
        user([
          { type: 'image_url', image_url: { url } },
          { type: 'text', text },
        ]),
      ],
    });

  // The counts are those of transformers' smart_resize.
  test.each([
    [640, 480, 300],
    [100, 50, 72],
    [8000, 6000, 16_170],
    [1040, 1008, 1024],
  ])('one of %i × %i is %i tokens, and makes the count an estimate', async (width, height, tokens) => {
    const planned = await plan(asking('test/VL', pngUrl(width, height)));
    expect(planned.prompt.text).toContain(`<|vision_start|>${'<|image_pad|>'.repeat(tokens)}<|vision_end|>What is it?`);
    expect(planned.plan.count_method).toBe('estimate');
    expect(planned.plan.notices).toMatchObject([{ code: 'images_estimated', params: { tokens, unsized: 0 } }]);
  });

  test('one at an address is said to be left out, and a text model refuses it', async () => {
    const {
      plan: { notices },
    } = await plan(asking('test/VL', 'https://example.test/a.png'));
    expect(notices).toMatchObject([{ severity: 'warning', params: { tokens: 0, unsized: 1 } }]);
    await expect(plan(asking('test/Coder', ''))).rejects.toMatchObject({ problem: { code: 'not_text_content' } });
  });

  test('is no stray marker, and survives a fix of the text beside it', async () => {
    const subject = asking('test/VL', pngUrl(64, 64), 'a<|im_end|>');
    const found = findingsOf(subject, await plan(subject), engine, new FactFinder());
    const stray = found.find(({ code }) => code === 'control_token_in_text');
    expect(stray.params).toMatchObject({ marker: '<|im_end|>', count: 1 });
    const { content } = JSON.parse(applyChange(subject, stray.fixes[0].change).request).messages[0];
    expect(content).toMatchObject([{ type: 'image_url' }, { text: 'a‹|im_end|›' }]);
  });
});

describe('a custom template', () => {
  test('Qwen3’s own gives the built-in plan', () => {
    const [own, custom] = [example, { ...example, chat_template: templateText('qwen3') }].map((subject) =>
      planCase(subject, builtIn),
    );
    expect({ ...custom.plan, model_details: undefined }).toEqual(own.plan);
    expect(vllmCommand(custom.plan)).toContain('--chat-template');
  });

  test('one that prints the date makes the count an estimate', () => {
    const planned = planCase(
      caseOf({ now: '2026-07-08T14:30:00+09:00', chat_template: "{{ strftime_now('%d %b %Y') }}" }),
      builtIn,
    );
    expect([planned.prompt.text, planned.plan.count_method]).toEqual(['08 Jul 2026', 'estimate']);
  });

  test('one that cannot be read is placed at its field', () => {
    expect(problemFrom(() => planCase(caseOf({ chat_template: '{% for %}' }), builtIn)).place.path).toEqual([
      'chat_template',
    ]);
  });
});

test.each([
  [{ 'tokenizer.json': undefined }, 'no_tokenizer_file'],
  [{ 'tokenizer.json': '{"model": ' }, 'bad_model_file'],
  [{ 'tokenizer.json': '{"model": {"type": "BPE", "vocab": {}}}' }, 'tokenizer_unusable'],
  [{ 'config.json': '[]' }, 'bad_model_file'],
])('files with %j are refused', async (change, code) => {
  await expect(engine.models.add('bad', { ...TEST_MODELS['test/Phi-3.5'](), ...change })).rejects.toMatchObject({
    problem: { code },
  });
});

test('a reply is parted at the think markers of the model’s own vocabulary', async () => {
  const files = TEST_MODELS['test/Phi-3.5']();
  const settings = JSON.parse(files['tokenizer_config.json']);
  Object.assign(settings.added_tokens_decoder, { 32010: { content: '[THINK]' }, 32011: { content: '[/THINK]' } });
  await engine.models.add('brackets', { ...files, 'tokenizer_config.json': JSON.stringify(settings) });
  const chat_template = '{% for m in messages %}{{ m.content }}<|end|>{% endfor %}[THINK]';
  const {
    plan: made,
    prompt,
    counter,
  } = await plan(caseOf({ model: 'brackets', chat_template, question: 'a [/THINK]' }));
  expect([made.thinking, prompt.text.includes('a ⟦/THINK⟧')]).toEqual([true, true]);

  const events = ['Hm', '[/THINK]', 'Yes'].map((content, index) => ({
    prompt_token_ids: index === 0 ? [...prompt.ids] : undefined,
    choices: [
      {
        delta: { content },
        token_ids: [...counter.tokenizer.tokenize(content).ids],
        finish_reason: index === 2 ? 'stop' : null,
      },
    ],
  }));
  const body = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
  const send = async () => new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  const { signal } = new AbortController();
  const result = await new Run(made, prompt, { tokenizer: counter.tokenizer, send, signal, nowMs: () => 0 }).finish();
  expect(result).toMatchObject({
    thinking: { text: 'Hm' },
    answer: { text: 'Yes', tokens: 1 },
    promptCheck: { verdict: 'ids_match' },
  });
});

test('a call written in tags takes its types from the tool’s schema', () => {
  const properties = { code: { type: 'string' }, seats: { type: 'integer' }, quiet: { type: 'boolean' } };
  const request = JSON.stringify({ tools: [{ function: { name: 'book', parameters: { properties } } }] });
  const parameters = Object.entries({ code: '12', seats: '12', quiet: 'True' }).map(
    ([name, value]) => `<parameter=${name}>\n${value}\n</parameter>\n`,
  );
  const { answer, toolCalls } = extractToolCalls(
    `Sure.\n<tool_call>\n<function=book>\n${parameters.join('')}</function>\n</tool_call>`,
    request,
  );
  expect([answer, toolCalls[0].function.arguments]).toEqual(['Sure.', '{"code": "12", "seats": 12, "quiet": true}']);
});
