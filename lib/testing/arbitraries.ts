import fc from 'fast-check';

/** The same cases on every run. SEED and RUNS explore further. */
export const seeded = (numRuns) => ({
  seed: Number(process.env.SEED ?? 20270102),
  numRuns: Number(process.env.RUNS ?? numRuns),
});

/** Pieces that merge, split, normalise or turn into markers when they are joined. */
const FRAGMENTS = [
  ...[
    'a',
    'The',
    ' the',
    'ing',
    "'s",
    "'LL",
    '’',
    '.',
    '...',
    ',',
    '"',
    '\\',
    '[',
    ']',
    '{',
    '}',
    '{name}',
    '{question}',
    '=',
    '/',
  ],
  ...[' ', '  ', '\n', '\n\n', '\r\n', '\t', ' \n', '\u0085', '\u00a0', '\u2003', '\u3000', '\ufeff', '\u200b'],
  ...['0', '12', '3.14', '²', '٣'],
  ...[
    '교육비',
    '는 ',
    '짧',
    ' 팀장',
    '한'.normalize('NFD'),
    '\u1112',
    '\u1161',
    '\u11ab',
    '请先提交',
    '。',
    'です',
    '𠮷',
  ],
  ...['e', '\u0301', '\u0323', '\u0338', '\u212b', '👩‍🔧', '🇰🇷', '🎉'],
  ...[
    '<',
    '>',
    '<|im_',
    'end|>',
    '<|im_end|>',
    '<|im_start|>',
    '<|endoftext|>',
    '<think>',
    '</think>',
    'think>',
    '<tool_call>',
    '<tool_response>',
    '</tool_response>',
  ],
];

export const awkwardText = (maxLength = 12) =>
  fc.array(fc.constantFrom(...FRAGMENTS), { maxLength, size: 'max' }).map((parts) => parts.join(''));

const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const call = awkwardText(3).map((q) => ({
  id: 'c1',
  type: 'function',
  function: { name: 'look_up', arguments: JSON.stringify({ q }) },
}));
const turn = fc.oneof(
  fc.tuple(awkwardText(), awkwardText()).map(([question, answer]) => [
    { role: 'user', content: question },
    { role: 'assistant', content: answer },
  ]),
  fc.tuple(awkwardText(), call, awkwardText()).map(([question, toolCall, result]) => [
    { role: 'user', content: question },
    { role: 'assistant', reasoning: 'old thinking', tool_calls: [toolCall] },
    { role: 'tool', tool_call_id: 'c1', content: result },
  ]),
);

export const ASKER = { org: 'acme', user: 'u-1', session: 's-1', documents: ['handbook'], scopes: ['staff'] };
const OWNER = { org: 'acme', user: 'u-1', session: 's-1' };

const group = maybe(fc.constantFrom('The', '교육비'));
const rows = fc.array(fc.record({ name: awkwardText(3), n: fc.nat(99) }), { maxLength: 6 }).map((items) => ({ items }));

const block = fc
  .tuple(
    fc.oneof(
      {
        weight: 3,
        arbitrary: fc.record({
          kind: fc.constant('document'),
          document: fc.constant('handbook'),
          text: fc.array(awkwardText(8), { minLength: 1, maxLength: 6 }).map((parts) => parts.join('. X')),
          title: maybe(awkwardText(3)),
          source: maybe(awkwardText(2)),
          trust: maybe(fc.constantFrom('high', 'low', 0.5, '<|im_end|>')),
          found_by: maybe(awkwardText(3)),
        }),
      },
      { weight: 2, arbitrary: turn.map((messages) => ({ kind: 'history', ...OWNER, messages })) },
      awkwardText().map((text) => ({ kind: 'summary', ...OWNER, text })),
      fc.tuple(awkwardText(), group).map(([description, own]) => ({
        kind: 'tool',
        group: own,
        definition: { name: 'look_up', description, parameters: { type: 'object', default: 1e-7 } },
      })),
      fc.record({ kind: fc.constant('guideline'), condition: maybe(awkwardText(4)), text: awkwardText(), group }),
      fc.record({
        kind: fc.constant('tool_result'),
        tool: fc.constantFrom('look_up', 'other<|im_end|>'),
        user: maybe(fc.constant('u-1')),
        result: fc.oneof(awkwardText(), rows),
      }),
    ),
    maybe(fc.integer({ min: 1, max: 3 })),
    fc.integer({ min: 0, max: 9 }),
  )
  .map(([content, priority, dice]) => ({
    ...content,
    priority,
    required: dice === 0,
    disabled: dice === 9 && priority === 1,
  }));

const literal = awkwardText(3).map((text) => text.replace(/\{(?!name|question)/g, '('));
const template = (...placeholders) =>
  fc.tuple(literal, fc.constantFrom(...placeholders), literal).map((parts) => parts.join(''));

const share = maybe(fc.record({ min: maybe(fc.nat(80)), priority: maybe(fc.nat(3)) }));
const anyOf = (...choices) => maybe(fc.constantFrom(...choices));

const policies = fc.record({
  output: anyOf('reserve', 'remainder'),
  boundary: maybe(fc.nat(12)),
  allocation: anyOf('dynamic'),
  shares: fc.record({ evidence: share, history: share, tools: share, tool_results: share }),
  history_turns: fc.option(fc.nat(3), { nil: undefined, freq: 2 }),
  history_messages: maybe(fc.nat(8)),
  overflow: fc.shuffledSubarray(['extract', 'compress', 'summarize', 'drop_turns']),
  summary_recent_turns: fc.nat(2),
  evidence_format: anyOf('numbered', 'template', 'grounded', 'json'),
  evidence_template: anyOf('{text}', '<{title}>{text}<', '{source}{text}{title}'),
  evidence_separator: anyOf('', '<', '\n'),
  evidence_in: anyOf('system', 'user'),
  evidence_place: anyOf('before_history', 'after_history'),
  trust_sections: fc.boolean(),
  tool_selection: anyOf('group', 'lexical', 'model'),
  tool_limit: anyOf(1, 2),
  guideline_selection: anyOf('all', 'model'),
  guidelines_in: anyOf('system'),
  result_encoding: anyOf('json', 'minified', 'yaml', 'schema_yaml'),
  stuff: fc.nat(9).map((dice) => dice === 5),
});

/** Cases with tight budgets, in which every block is permitted. */
export const awkwardCase = fc.record({
  model: fc.constantFrom('Qwen/Qwen3-8B', 'Qwen/Qwen3-4B-Instruct-2507', 'Qwen/Qwen3-4B-Thinking-2507'),
  window: fc.integer({ min: 60, max: 700 }),
  thinking: fc.constantFrom(true, false, 'by_task'),
  policies: fc.option(policies, { nil: undefined, freq: 4 }),
  steps: fc.oneof(
    { weight: 4, arbitrary: fc.constant(undefined) },
    turn.map((messages) => messages.slice(2)),
  ),
  asker: fc.constant(ASKER),
  question: awkwardText(),
  variables: fc.record({ name: awkwardText(3) }),
  blocks: fc
    .array(block, { maxLength: 14, size: 'max' })
    .map((blocks) => blocks.map((each, index) => ({ ...each, id: `b${index}` }))),
  prompt: fc.record({
    layers: fc
      .record({
        persona: fc.constantFrom('You help.', 'Help <{name}>', '{name}{name}'),
        rules: maybe(template('', '{name}')),
        context_template: maybe(template('{rag_context}', '{name}{rag_context}{name}', '')),
        tools: maybe(template('{tool_definitions}', '')),
        user_template: maybe(template('{question}', '{rag_context}{question}')),
      })
      // A prompt's author may write markers; these prompts have none, so any in the result came from the case.
      .map((layers) =>
        Object.fromEntries(
          Object.entries(layers).map(([key, text]) => [key, key === 'persona' ? text : text?.replaceAll('>', ')')]),
        ),
      ),
    budget: fc.record({
      system_max: maybe(fc.integer({ min: 5, max: 120 })),
      rag_max: maybe(fc.nat(200)),
      history_max: maybe(fc.nat(120)),
      tools_max: maybe(fc.nat(150)),
      guidelines_max: maybe(fc.nat(60)),
      tool_result_max: maybe(fc.nat(120)),
      response_reserve: maybe(fc.nat(30)),
      thinking_reserve: maybe(fc.nat(30)),
      margin: maybe(fc.nat(8)),
    }),
  }),
});

const content = fc.oneof(
  { weight: 4, arbitrary: awkwardText() },
  fc.array(
    awkwardText(4).map((text) => ({ type: 'text', text })),
    { maxLength: 3 },
  ),
  awkwardText(3).map((text) => `<tool_response>${text}</tool_response>`),
  awkwardText(3).map((text) => `x-anthropic-billing-header: ${text}`),
);
const message = fc.oneof(
  fc.record({ role: fc.constantFrom('user', 'user', 'user', 'system', 'developer'), content }),
  fc.record({ role: fc.constant('tool'), tool_call_id: fc.constant('c1'), content }),
  fc.record({
    role: fc.constant('assistant'),
    content: fc.option(content),
    reasoning: maybe(awkwardText(4)),
    reasoning_content: maybe(awkwardText(4)),
    tool_calls: maybe(
      fc.array(
        fc.oneof(
          call,
          fc
            .constantFrom('', '[1]', 'null', '{"cut', '{"a":1.0,"2":1E3,"a":-0,"b":1e999}')
            .map((written) => ({ id: 'c2', type: 'function', function: { name: 'f', arguments: written } })),
        ),
        { maxLength: 2 },
      ),
    ),
  }),
);
const tool = fc.record({
  function: fc.record({
    strict: maybe(fc.boolean()),
    own: maybe(fc.nat()),
    description: maybe(awkwardText(4)),
    name: fc.constant('look_up'),
  }),
  type: maybe(fc.constant('function')),
  defer_loading: maybe(fc.boolean()),
  own: maybe(fc.nat()),
});

/** Request bodies, less the model, with messages in any order. */
export const awkwardRequest = fc.record({
  messages: fc.array(message, { minLength: 1, maxLength: 6 }),
  tools: maybe(fc.array(tool, { minLength: 1, maxLength: 2 })),
  chat_template_kwargs: maybe(fc.record({ enable_thinking: fc.constantFrom(true, false, 'false', null, undefined) })),
  reasoning_effort: maybe(fc.constantFrom('none', 'low')),
  add_generation_prompt: maybe(fc.boolean()),
});

/** Long enough for a model's own template to be run on abridged requests. */
export const longAwkwardCase = fc
  .tuple(awkwardCase, fc.array(block, { minLength: 40, maxLength: 90 }), fc.integer({ min: 400, max: 4000 }))
  .map(([fields, blocks, window]) => ({
    ...fields,
    window,
    prompt: { ...fields.prompt, budget: {} },
    blocks: blocks.map((each, index) => ({ ...each, id: `b${index}` })),
  }));
