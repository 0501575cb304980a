// Diagnosis against real vLLM: scores from a real model, and the server's own request log.
import { writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { planCase } from '../../lib/assembly/engine';
import { variantsOf } from '../../lib/diagnosis/ablation';
import { effectsOn } from '../../lib/inference/attribution';
import { sendUpstream } from '../../lib/server/upstream';
import { doc, turn } from '../../lib/testing/blocks';
import { caseOf, engine } from '../../lib/testing/engine';
import { cli } from '../../lib/testing/processes';
import { realModel, tinyQwen } from './install';
import { ask, run, TOOLS } from './product';
import { cpuServer, during, NAMES, PARSER_FLAGS, scriptedServer } from './servers';

describe.skipIf(process.env.LIVE_URL)('a planted fact', () => {
  const server = during(async () => cpuServer(await realModel(), []));

  test('is traced to its block, both the one that was sent and the one that was not', async () => {
    const subject = caseOf({
      thinking: false,
      question: 'What is the door code of the Zephyr lab?',
      blocks: [
        doc('canteen', 'The canteen opens at noon and serves four meals.'),
        doc('old', 'The door code of the Zephyr lab is 7351.'),
        doc('parking', 'Parking needs a permit from the front desk.'),
        { ...doc('new', 'The door code of the Zephyr lab is 9046.'), disabled: true },
        { ...doc('gym', 'The gym is on the fifth floor.'), disabled: true },
        turn('hello', 'Good morning.'),
      ],
    });
    const planned = planCase(subject, engine);
    const endpoint = { baseUrl: server.url, apiKey: server.key };
    const effects = [];
    for await (const effect of effectsOn(planned, {
      answers: ['The door code is 7351.', 'The door code is 9046.'],
      variants: variantsOf(subject, planned),
      send: (path, body) => sendUpstream(endpoint, path, body, { idleMs: 60_000 }),
    }))
      effects.push(effect);
    console.info(effects.map(({ block, support }) => `${block}: ${support.map((nats) => nats.toFixed(1))}`).join('\n'));
    const best = (answer) => effects.toSorted((a, b) => b.support[answer] - a.support[answer])[0];
    expect([best(0), best(1)]).toMatchObject([
      { block: 'old', change: 'removed' },
      { block: 'new', change: 'added' },
    ]);
  });
});

describe.skipIf(process.env.LIVE_URL)('the request log', () => {
  const server = during(() => {
    const described = scriptedServer('hybrid', [...PARSER_FLAGS, '--enable-log-requests', '--enable-log-outputs']);
    return { ...described, env: { ...described.env, VLLM_LOGGING_LEVEL: 'DEBUG' } };
  });

  test('gives back each request’s tokens, and the window', async () => {
    const requests = [
      ask(NAMES.hybrid, { max_tokens: 6 }),
      ask(NAMES.hybrid, { max_tokens: 2, tools: TOOLS, chat_template_kwargs: { enable_thinking: false } }),
      ask(NAMES.hybrid, { max_tokens: 2, messages: [{ role: 'user', content: 'It\'s "quoted",\n\\n 😀\u200b' }] }),
    ];
    for (const request of requests) await run(server, request);
    await vi.waitFor(() =>
      expect(new Set(server.log().match(/\S+(?= \(streaming complete)/g)).size).toBe(requests.length),
    );
    const log = server.log().replaceAll(tinyQwen('hybrid'), NAMES.hybrid);
    const idsIn = async (input) => (await cli(['tokens', '-', '--json'], { input })).lines().map(({ ids }) => ids);
    expect(await idsIn(log)).toEqual(await idsIn(requests.map((request) => JSON.stringify(request)).join('\n')));
    expect((await cli(['diagnose', '-', '--json'], { input: log })).lines()[0].window).toBe(4096);
    if (!process.env.LIVE_RECORD) return;
    const lines = log.split('\n').filter((line) => /chatcmpl-|non-default args|Using max model len/.test(line));
    writeFileSync('lib/testing/fixtures/vllm-log.json', `${JSON.stringify({ requests, lines }, null, 2)}\n`);
  });
});
