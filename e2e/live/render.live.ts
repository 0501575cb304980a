// vLLM's own front end renders and tokenizes requests; we must give the same ids.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planCase } from '../../lib/assembly/engine';
import { parseCase } from '../../lib/case/case';
import { vllmCommand } from '../../lib/inference/vllm-command';
import { servedModels } from '../../lib/server/upstream';
import { awkwardCase, awkwardRequest, seeded } from '../../lib/testing/arbitraries';
import { conformanceSet, SETS } from '../../lib/testing/conformance';
import { engine, planOf, planText } from '../../lib/testing/engine';
import { cli } from '../../lib/testing/processes';
import { during, NAMES, renderServer } from './servers';

describe.skipIf(process.env.LIVE_URL)('the YaRN flags that we suggest', () => {
  const { plan } = planOf({ window: 131_072 });
  const server = during(() => {
    const base = renderServer('hybrid');
    return {
      ...base,
      args: [
        ...base.args,
        '--max-model-len',
        '131072',
        '--hf-overrides',
        /--hf-overrides '(.*)'/.exec(vllmCommand(plan))[1],
      ],
    };
  });

  test('give the longer window', async () => {
    expect(await servedModels({ baseUrl: server.url })).toMatchObject([{ id: plan.model, window: 131_072 }]);
  });
});

describe.skipIf(process.env.LIVE_URL).each(['hybrid', 'instruct', 'thinking'])('the %s template', (variant) => {
  const server = during(() => renderServer(variant));
  const model = NAMES[variant];

  async function serverIds(body) {
    const response = await fetch(`${server.url}/chat/completions/render`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    const reply = await response.json();
    return reply.token_ids ?? reply;
  }

  test.skipIf(!process.env.SHARED_DIR)('conformance requests', async () => {
    const own = SETS.flatMap(conformanceSet).filter(({ request }) => JSON.parse(request).model === model);
    const ours = (
      await cli(['tokens', '-', '--json'], { input: own.map(({ request }) => request).join('\n') })
    ).lines();
    expect(ours).toHaveLength({ hybrid: 576, instruct: 69, thinking: 55 }[variant]);
    for (const [index, { request, ids }] of own.entries()) {
      const theirs = await serverIds(request);
      expect(ours[index].ids, request).toEqual(theirs);
      expect(ids, request).toEqual(theirs);
    }
  });

  test('generated requests', async () => {
    await fc.assert(
      fc.asyncProperty(awkwardRequest, async (fields) => {
        const body = JSON.stringify({ model, ...fields });
        const { ids } = planText(body).prompt;
        fc.pre(ids.length > 0);
        expect([...ids]).toEqual(await serverIds(body));
      }),
      seeded(500),
    );
  });

  test.runIf(variant === 'hybrid')('every code point up to U+33FFF, beside a letter, a mark and itself', async () => {
    for (let start = 0; start < 0x34000; start += 0x400) {
      const characters = Array.from({ length: 0x400 }, (_, index) =>
        String.fromCodePoint(start + index).toWellFormed(),
      );
      const content = characters
        .map((character) => `a${character}'s ${character}\u0323!${character}${character}`)
        .join('\n');
      const body = JSON.stringify({ model, messages: [{ role: 'user', content }] });
      expect([...planText(body).prompt.ids].join(), `from U+${start.toString(16)}`).toBe(
        (await serverIds(body)).join(),
      );
    }
  });

  test('assembled plans', async () => {
    await fc.assert(
      fc.asyncProperty(awkwardCase, async (fields) => {
        const { plan, prompt } = planCase(parseCase({ ...fields, model }), engine);
        fc.pre(plan.status === 'ready');
        expect([...prompt.ids]).toEqual(await serverIds(plan.request));
      }),
      seeded(600),
    );
  });

  test.each(['Since', 'Since ', '<think>\nhm\n</think>\n\nSince'])('continuing the message %j', async (content) => {
    const messages = [
      { role: 'user', content: 'When?' },
      { role: 'assistant', content },
    ];
    const body = JSON.stringify({ model, messages, continue_final_message: true, add_generation_prompt: false });
    expect([...planText(body).prompt.ids]).toEqual(await serverIds(body));
  });
});
