// The helper steps on a real model. What it answers is not judged, only that each step's request is accepted, and that
// its reply is either stored or reported as a failure.
import { describe, expect, test } from 'vitest';
import { doc, tool, turn } from '../../lib/testing/blocks';
import { cli } from '../../lib/testing/processes';
import { ggufOf, realModel } from './install';
import { cpuServer, during, llamaCpp } from './servers';

const { LIVE_URL, VLLM_API_KEY } = process.env;

const SERVERS = LIVE_URL
  ? { 'the given server': () => ({ url: LIVE_URL, key: VLLM_API_KEY }) }
  : {
      vLLM: () => during(async () => cpuServer(await realModel(), [])),
      'llama.cpp': () => during(async () => realModel().then((model) => llamaCpp(ggufOf(model), model, model))),
    };

const PASSAGE =
  'The canteen opens at noon and serves four set meals. Parking is in the basement, and needs a permit from the front desk. ' +
  'Training is refunded up to $300 a quarter. The gym is on the fifth floor and is closed at weekends. Visitors sign in at ' +
  'the desk and wear a badge. The plants are watered on Fridays, and the lift is checked once a year.';

const STEPS = {
  classify: { thinking: 'by_task' },
  select_tools: {
    policies: { tool_selection: 'model', tool_limit: 2 },
    blocks: [
      tool('training_refund', 'Looks up refunds for training.'),
      tool('weather', 'Gives the weather.'),
      tool('book_room', 'Books a room.'),
    ],
  },
  select_guidelines: {
    policies: { guideline_selection: 'model' },
    blocks: ['a refund', 'the weather'].map((topic, index) => ({
      id: `g${index}`,
      kind: 'guideline',
      condition: `It is about ${topic}`,
      text: 'x',
    })),
  },
  compress: { policies: { overflow: 'compress' }, budget: { rag_max: 60 }, blocks: [doc('handbook', PASSAGE)] },
  summarize: {
    policies: { overflow: 'summarize', history_turns: 1 },
    blocks: ['I am Dana.', 'I want a course on SQL.', 'It costs $250.'].map((text, index) => turn(`t${index}`, text)),
  },
};

describe.each(Object.keys(SERVERS))('%s', (name) => {
  const server = SERVERS[name]();
  test.each(Object.keys(STEPS))('%s', async (step) => {
    const subject = {
      model: 'Qwen/Qwen3-8B',
      prompt: { layers: { persona: 'Help.' } },
      question: 'How much training is refunded?',
      ...STEPS[step],
    };
    const env = { VLLM_LIGHT_BASE_URL: server.url, VLLM_LIGHT_API_KEY: server.key ?? '' };
    const { code, json, stderr } = await cli(['assist', '-', '--json'], { input: JSON.stringify(subject), env });
    const stored = json().model_outputs?.[0] ?? json().blocks.find(({ kind }) => kind === 'summary');
    console.info(`${step}: ${stored?.text ?? stderr}`);
    // A schema holds any model to a valid choice. Free text from a tiny model may run on.
    if (code === 0 || !['compress', 'summarize'].includes(step))
      expect([code, stored?.text]).toEqual([0, expect.any(String)]);
    else expect(stderr).toMatch(/reached its output limit|no shorter/);
  });
});
