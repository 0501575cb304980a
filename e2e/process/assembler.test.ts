// The policies and helper steps, through the command line.
import { afterAll, describe, expect, test } from 'vitest';
import { recording, saying, startModelServer } from '../../lib/testing/model-server';
import { cli } from '../../lib/testing/processes';

const [main, light] = await Promise.all([startModelServer(), startModelServer()]);
light.models = [{ id: 'small', max_model_len: 4096 }];
const env = { VLLM_BASE_URL: main.url, VLLM_LIGHT_BASE_URL: light.url };
afterAll(() => [main, light].forEach((server) => server.stop()));

const CASE = `# Mine
model: Qwen/Qwen3-8B
prompt: assistant@2.0
variables: { company_name: Acme }
asker: { user: u, documents: [a] }
question: What is 2 + 2?
policies: { tool_selection: model }
blocks:
  - { id: a, kind: document, text: Four. }
  - { id: add, kind: tool, definition: { name: add } }
  - { id: SECRET, kind: tool, user: other, definition: { name: SECRET } }
`;
const ANSWERS = [saying('{"choice": "math"}'), saying('{"choice": ["add"]}')];

describe('helper steps', () => {
  test('`plan` calls no model, and says what it is waiting for', async () => {
    light.replay(ANSWERS);
    const { code, json } = await cli(['plan', '-', '--json'], { input: CASE, env });
    expect([code, light.received]).toEqual([1, []]);
    expect(json().helpers).toEqual([
      { step: 'classify', prompt: 'classifier@1.0' },
      { step: 'select_tools', prompt: 'tool-selector@1.0' },
    ]);
  });

  test('`assist` asks the light endpoint under its own model name, and its output plans with no server', async () => {
    main.replay([]);
    light.replay(ANSWERS);
    const { code, stdout } = await cli(['assist', '-'], { input: CASE, env });
    expect([code, main.received]).toEqual([0, []]);
    expect(light.received.map(({ body }) => JSON.parse(body))).toMatchObject(
      Array(2).fill({ model: 'small', temperature: 0, chat_template_kwargs: { enable_thinking: false } }),
    );
    expect(JSON.stringify(light.received)).not.toContain('SECRET');
    expect(stdout).toMatch(/^# Mine\n[^]*id: SECRET/);
    expect((await cli(['plan', '-', '--json'], { input: stdout })).json()).toMatchObject({
      status: 'ready',
      thinking: true,
      task: 'math',
    });
  });

  test.each([
    [
      'an answer that is no choice',
      saying('Hmm.'),
      'Tool selector failed. The tool selector gave an answer that cannot be used: “Hmm.”',
    ],
    ['a reply that is cut off', saying('{"choice": [', 'length'), 'reached its output limit of 512 tokens'],
    ['a refusal', recording('vllm-wrong-key').exchanges[0], 'refused the key'],
  ])('%s is a failure, and the answer before it is kept', async (_what, reply, message) => {
    light.replay([ANSWERS[0], reply]);
    const { code, stdout, stderr } = await cli(['assist', '-', '--json'], { input: CASE, env });
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
    expect(JSON.parse(stdout).model_outputs).toMatchObject([{ step: 'classify', model: 'small' }]);
  });

  test('`run --assist` calls the main model only if every step succeeds', async () => {
    main.replay(saying('Four [1], not five [2].'));
    light.replay(saying('poetry'));
    expect((await cli(['run', '-', '--assist'], { input: CASE, env })).code).toBe(1);
    expect(main.received).toEqual([]);

    light.replay(ANSWERS);
    const { code, json } = await cli(['run', '-', '--assist', '--json', '--rates', '2,0.5,8'], { input: CASE, env });
    expect(code).toBe(0);
    expect(JSON.parse(main.received[0].body)).toMatchObject({
      tools: [{ function: { name: 'add' } }],
      chat_template_kwargs: { enable_thinking: true },
    });
    // The recording's usage is 37 tokens in, none cached, and 8 out.
    expect(json()).toMatchObject({
      cost: '0.000138',
      citations: [{ verdict: 'ok', block: 'a' }, { verdict: 'unknown' }],
    });
  });

  test('with no light endpoint, the main one is not used in its place', async () => {
    main.replay(ANSWERS);
    const { code, stderr } = await cli(['assist', '-'], { input: CASE, env: { VLLM_BASE_URL: main.url } });
    expect([code, stderr, main.received]).toEqual([1, expect.stringContaining('VLLM_LIGHT_BASE_URL'), []]);
  });
});

test('`plan` shows the steps, the encodings, the baseline and the shrinking window', async () => {
  const long = await cli(['plan', 'public/examples/long-conversation.yaml']);
  expect(long.stdout).toMatch(
    /Extract sentences +Input went from[^]*turn-1, turn-2, turn-3, turn-4, turn-5: \d+ → \d+ tokens/,
  );
  const args = ['plan', 'public/examples/cloud-tools.yaml', '--stuffed', '--shrink'];
  expect((await cli(args)).stdout).toMatch(
    /Schema \+ YAML[^]*Everything stuffed in[^]*Loses search_guides[^]*Over budget/,
  );
  const { input_tokens, stuffed, shrinking } = (await cli([...args, '--json'])).json();
  expect(stuffed.input_tokens).toBeGreaterThan(2 * input_tokens);
  expect(shrinking[0]).toMatchObject({ window: input_tokens + 1024, input_tokens, lost: [] });
  expect(shrinking.map(({ status }) => status).slice(-2)).toEqual(['ready', 'over_budget']);
});
