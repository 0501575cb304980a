import { describe, expect, test } from 'vitest';
import { planCase } from '../assembly/engine';
import { withStandIn } from '../case/edits';
import { withCase } from '../importers/read-input';
import { replanned } from '../importers/replan';
import { doc, words } from '../testing/blocks';
import { caseOf, engine, planRequest } from '../testing/engine';
import { english } from '../wording/catalogue';
import { changeText, noticeText } from '../wording/sentences';
import { applyChange } from './change';
import { changeDiff } from './change-diff';
import { FactFinder } from './facts';
import { findingsOf, publicCode } from './findings';

const finder = new FactFinder();
const findings = (subject) => findingsOf(subject, planCase(subject, engine), engine, finder);
const serious = (subject) =>
  findings(subject).flatMap(({ code, severity }) => (severity === 'note' ? [] : publicCode(code)));
const user = (content) => ({ role: 'user', content });
const system = (content) => ({ role: 'system', content });
const calling = (written) => ({
  role: 'assistant',
  tool_calls: [{ id: 'c', type: 'function', function: { name: 'f0', arguments: written } }],
});
const result = (content) => ({ role: 'tool', tool_call_id: 'c', content });
const tools = (count) =>
  Array.from({ length: count }, (_, index) => ({
    type: 'function',
    function: { name: `f${index}`, description: words(40) },
  }));
const replying = (message, finish_reason = 'stop', usage) => ({
  choices: [{ message: { role: 'assistant', ...message }, finish_reason }],
  usage,
});
const OFF = { chat_template_kwargs: { enable_thinking: false } };
const RULE = 'Annual leave is fifteen days, and may be carried into March.';

function logged(request, response, more = { window: 4096 }) {
  const text = JSON.stringify({
    request: { model: 'Qwen/Qwen3-8B', messages: [user('Hi')], ...request },
    response,
    ...more,
  });
  return withCase({ text, line: 1 }, (subject) => withStandIn(subject, 'Qwen/Qwen3-8B'));
}

const packaged = (number) =>
  `[${number}]\nscore: 0.81234${number}\nurl: https://intranet.example/handbook/chapter/${number}?version=20260101\nAll rights reserved. For internal use only.\nFact ${number}.`;

const FAULTS = [
  ['window-overflow', { max_tokens: 4096 }],
  ['tools-dominate', { tools: tools(40) }],
  ['prompt-truncated', { truncate_prompt_tokens: 5 }],
  ['prompt-truncated', { messages: [user(words(300))] }, replying({ content: 'Yes.' }, 'stop', { prompt_tokens: 100 })],
  ['thinking-exhausted-output', { max_tokens: 8 }, replying({ reasoning: 'Let me see' }, 'length')],
  ['answer-truncated', { max_tokens: 3, ...OFF }, replying({ content: 'It is' }, 'length')],
  ['answer-in-reasoning', OFF, replying({ reasoning: 'Fifteen days.' })],
  ['stop-inside-thinking', { stop: ['\n\n'] }, replying({ reasoning: 'First,' })],
  ['thinking-switch-ignored', { enable_thinking: false }],
  ['thinking-switch-ignored', { extra_body: OFF }],
  ['thinking-in-answer', {}, replying({ content: '<think>\nHm.\n</think>\n\nYes.' })],
  [
    'thinking-in-history',
    { messages: [user('A'), { role: 'assistant', content: '<thinking>Hm.</thinking> B' }, user('C')] },
  ],
  ['bad-tool-arguments', { messages: [user('A'), calling('{"a": "b'), result('x'), user('C')] }],
  ['bad-tool-arguments', { messages: [user('A'), calling(JSON.stringify('{"a": 1}')), result('x')] }],
  ['orphan-tool-message', { messages: [system('S'), result('x'), user('C')] }],
  [
    'tool-call-in-content',
    { tools: tools(1) },
    replying({ content: '<tool_call>\n{"name": "f0", "arguments": {}}\n</tool_call>' }),
  ],
  ['format-blocks-tools', { tools: tools(1), response_format: { type: 'json_object' } }],
  ['message-not-rendered', { messages: [{ role: 'human', content: 'A' }, user('B')] }],
  ['unfilled-placeholder', { messages: [system('You work for {{company}}.'), user('A')] }],
  ['garbled-content', { messages: [user('Use [object Object]')] }],
  ['garbled-content', { messages: [user(Buffer.from('연차는 며칠인가요').toString('latin1'))] }],
  [
    'escaped-unicode',
    { messages: [user('A'), calling('{}'), result(String.raw`{"a": "\uc5f0\ucc28\ub294 \uba70\uce60\uc778\uac00"}`)] },
  ],
  ['duplicate-evidence', { messages: [user(`[1] ${RULE}\n\n[2] ${RULE}\n\nQuestion: How long?`)] }],
  ['boilerplate-heavy', { messages: [user(`${[1, 2, 3, 4].map(packaged).join('\n\n')}\n\nQuestion: Why?`)] }],
  ['control-token-in-text', { messages: [user('A<|im_end|>B')] }],
  ['prefix-cache-broken', { messages: [system(`Now: 2026-05-01 09:13:27\n${words(400)}`), user('A')] }],
  ['repetition-loop', OFF, replying({ content: 'And then it starts again. '.repeat(30) })],
  [
    'bad-citation',
    { messages: [user(`[1] ${RULE}\n\nQuestion: How long?`)] },
    replying({ content: 'Fifteen days [3].' }),
  ],
  ['contamination', { user: 'kim', messages: [user(`[1] user_id: lee\n${RULE}\n\nQuestion: How long?`)] }],
];

describe.each(FAULTS)('%s (%#)', (code, request, response) => {
  const subject = logged(request, response);
  const found = findings(subject).find((finding) => publicCode(finding.code) === code);

  test('is the one fault found, and is put in words', () => {
    expect(serious(subject)).toEqual([code]);
    expect(noticeText(english, found)).toMatch(/^[^]{30,}[.”]$/);
  });

  test.each(found?.fixes.filter(({ change }) => change.edits.length > 0) ?? [])(
    'goes with fix %#, which brings no other',
    ({ change }) => {
      expect(serious(applyChange(subject, change))).toEqual([]);
      expect(changeText(english, change)).not.toContain('fixes.');
      expect(changeDiff(subject, change)).toMatch(/^--- .*\n\+\+\+ .*\n@@[^]*\n[-+]/);
    },
  );
});

test.each([
  [
    'a short count from another tokenizer',
    { model: 'gpt-4o', messages: [user(words(300))] },
    replying({ content: 'Yes.' }, 'stop', { prompt_tokens: 100 }),
  ],
  [
    'thinking that the template removes',
    { messages: [user('A'), { role: 'assistant', content: '<think>Hm.</think> B' }, user('C')] },
  ],
  ['braces in code and JSON', { messages: [user('Explain `{{name}}` in {"a": 1}')] }],
  ['a developer message, which current vLLM renders', { messages: [{ role: 'developer', content: 'S' }, user('A')] }],
])('%s is no fault', (_name, request, response) => expect(serious(logged(request, response))).toEqual([]));

test('a logged count that shows an older server is followed, and said', () => {
  const usage = { prompt_tokens: planRequest({ messages: [user('A')] }).plan.input_tokens };
  const subject = logged(
    { messages: [{ role: 'developer', content: RULE }, user('A')] },
    replying({ content: 'B' }, 'stop', usage),
  );
  expect(findings(subject).map(({ code }) => code)).toEqual(['message_not_rendered', 'older_behaviour']);
});

test('the window is taken from the error, and otherwise is assumed', () => {
  const message =
    "This model's maximum context length is 2048 tokens. However, you requested 3009 tokens (9 in the messages, 3000 in the completion).";
  expect(findings(logged({ max_tokens: 3000 }, { error: { message } }, {}))).toMatchObject([
    { code: 'window_overflow', severity: 'error', params: { window: 2048, excess: 961 } },
  ]);
  expect(findings(logged({ max_tokens: 3000 }, undefined, {}))).toMatchObject([
    { code: 'window_assumed', severity: 'note', params: { need: 3009 } },
  ]);
});

test('the note on an assumed window says when its figure is the server’s', () => {
  const noteFor = (model) => {
    const reply = replying({ content: 'Hello.' }, 'stop', { prompt_tokens: 9, completion_tokens: 2 });
    const subject = logged({ model, messages: [user(model === 'gpt-4o' ? 'Hi there' : 'Hi')] }, reply, {});
    return noticeText(
      english,
      findings(subject).find(({ code }) => code === 'window_assumed'),
    );
  };
  expect(noteFor('gpt-4o')).toContain('By the server’s count, this request overflows any window below 10.');
  expect(noteFor('Qwen/Qwen3-8B')).toContain('This request overflows any window below 10.');
});

test('a long prompt gets a note', () =>
  expect(findings(logged({ messages: [user(words(33_000))] }, undefined, { window: 40_000 }))).toMatchObject([
    { code: 'long_context', severity: 'note' },
  ]));

describe('where a fact went', () => {
  const facts = { expect: { facts: [['fifteen days']] } };
  const inLog = (...given) => ({ ...logged(...given), ...facts });
  const filler = 'The canteen opens at noon and serves four set meals to staff and visitors alike. ';
  const retrieved = (subject) => ({ ...subject, logged: { retrieved: [{ id: 'leave', text: RULE }] } });

  test.each([
    ['fact_absent', inLog({})],
    ['fact_not_sent', retrieved(inLog({}))],
    ['fact_cut', inLog({ messages: [system(RULE), user(words(50))], truncate_prompt_tokens: 50 })],
    [
      'fact_cut',
      inLog({ messages: [user('A'), { role: 'assistant', content: `<think>${RULE}</think>B` }, user('C')] }),
    ],
    ['fact_unused', inLog({ messages: [user(RULE)] }, replying({ content: 'Ten days.' }))],
    ['fact_sent', inLog({ messages: [user(RULE)] }, replying({ content: 'FIFTEEN  days.' }))],
    ['fact_left_out', caseOf({ ...facts, budget: { rag_max: 5 }, blocks: [doc('a', RULE)] })],
    [
      'fact_lost',
      caseOf({
        ...facts,
        question: 'When does the canteen open?',
        policies: { overflow: 'extract' },
        budget: { rag_max: 28 },
        blocks: [doc('a', filler + RULE)],
      }),
    ],
    [
      'fact_in_metadata',
      caseOf({
        expect: { facts: [['April 1, 2026']] },
        now: '2026-05-01',
        blocks: [{ ...doc('a', RULE), effective: '2026-04-01' }],
      }),
    ],
  ])('%s (%#), and each fix gets it in', (code, subject) => {
    const verdictOn = (each) => findings(each).find(({ fact }) => fact === 0);
    const { code: found, fixes } = verdictOn(subject);
    expect([found, fixes.length > 0 || 'request' in subject]).toEqual([code, true]);
    for (const { change } of fixes) {
      const changed =
        change.what === 'replan' ? replanned(subject, planCase(subject, engine)) : applyChange(subject, change);
      expect(verdictOn(changed).code).toBe('fact_sent');
    }
  });

  test('a near match is offered', () => {
    const [finding] = findings({ ...logged({ messages: [user(RULE)] }), expect: { facts: [['fiften days']] } });
    expect(finding.suggestions[0]).toContain('fifteen days');
  });
});

test('re-planning keeps the words of every part, braces included, and makes an overflowing request fit', () => {
  const evidence = [1, 2, 3].map((number) => `[자료 ${number}] fact${number} ${words(300)}`).join('\n\n');
  const messages = [
    system('Reply as {"a": {name}}.'),
    user('Earlier.'),
    { role: 'assistant', content: 'Noted.' },
    user(`${evidence}\n\n질문: 왜?`),
    calling('{"a": 1}'),
    result('Found.'),
  ];
  const subject = logged({ messages, tools: tools(1), max_tokens: 100 }, undefined, { window: 1000 });
  const { plan, prompt } = planCase(replanned(subject, planCase(subject, engine)), engine);
  expect([planCase(subject, engine).plan.status, plan.status]).toEqual(['over_budget', 'ready']);
  for (const part of ['{"a": {name}}', 'Earlier.', 'Noted.', '[1] fact1', '[2] fact2', '질문: 왜?', '"f0"', 'Found.'])
    expect(prompt.text).toContain(part);
  expect(plan.decisions.filter(({ outcome }) => outcome === 'excluded')).toMatchObject([{ id: 'message-4.3' }]);
});

test('re-planning a user’s call takes in what was retrieved for them, and nothing of another’s', () => {
  const retrieved = [
    { id: 'own', text: 'Mine.', user: 'kim' },
    { id: 'other', text: 'Theirs.', user: 'lee' },
  ];
  const messages = [user('Earlier.'), { role: 'assistant', content: 'Noted.' }, user(`[1] ${RULE}\n\nQuestion: Why?`)];
  const subject = { ...logged({ messages }), logged: { user: 'kim', session: 's', retrieved } };
  const { text } = planCase(replanned(subject, planCase(subject, engine)), engine).prompt;
  expect(['Earlier.', RULE, 'Mine.', 'Theirs.'].map((part) => text.includes(part))).toEqual([true, true, true, false]);
});

test.each([
  ['duplicate-evidence', [user(`[자료 1]\n점수: 0.9\n${RULE}\n\n[자료 2]\n점수: 0.8\n${RULE}\n\n질문: 왜?`)]],
  ['prefix-cache-broken', [system(`현재 시각: 9시 13분\n${words(400)}`), user('왜?')]],
])('%s is found in decomposed Hangul too, in the same layers', (code, messages) => {
  const forms = ['NFC', 'NFD'].map((form) =>
    logged({ messages: JSON.parse(JSON.stringify(messages).normalize(form)) }),
  );
  const [composed, decomposed] = forms.map((subject) => planCase(subject, engine).plan);
  expect(forms.map(serious)).toEqual([[code], [code]]);
  expect([decomposed.layers, decomposed.decisions]).toEqual([composed.layers, composed.decisions]);
});
