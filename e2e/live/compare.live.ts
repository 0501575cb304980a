// Two versions on a real model: the one whose rules push out the evidence can no longer know the answers.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { servedModels } from '../../lib/server/upstream';
import { cli } from '../../lib/testing/processes';
import { realModel } from './install';
import { cpuServer, during } from './servers';

const { LIVE_URL, VLLM_API_KEY } = process.env;
const LABS = ['Zephyr', 'Aurora', 'Basalt', 'Cobalt', 'Dune', 'Ember', 'Fjord', 'Garnet', 'Heron', 'Indigo'];

describe('a golden set', () => {
  const server = LIVE_URL
    ? { url: LIVE_URL, key: VLLM_API_KEY }
    : during(async () => cpuServer(await realModel(), ['--enable-prompt-tokens-details']));

  test('shows that B lost the answers, and that this is not chance', async () => {
    const prompts = mkdtempSync(path.join(tmpdir(), 'compare-'));
    onTestFinished(() => rmSync(prompts, { recursive: true }));
    mkdirSync(path.join(prompts, 'doors'));
    for (const [version, rules] of [
      ['1.0', ''],
      ['1.1', 'Be polite, and never guess. '.repeat(12)],
    ]) {
      const layers = { persona: 'Answer in one short sentence, from the evidence.', rules };
      writeFileSync(
        path.join(prompts, `doors/v${version}.yaml`),
        JSON.stringify({ budget: { response_reserve: 60 }, layers }),
      );
    }
    const lines = LABS.map((lab, index) => ({
      model: 'Qwen/Qwen3-8B',
      prompt: 'doors',
      window: 190,
      sampling: { temperature: 0 },
      question: `What is the door code of the ${lab} lab?`,
      expect: { contains: String(7351 + 137 * index) },
      blocks: [{ id: 'code', kind: 'document', text: `The door code of the ${lab} lab is ${7351 + 137 * index}.` }],
    }));
    const [served] = await servedModels({ name: 'main', baseUrl: server.url, apiKey: server.key });
    const { code, json } = await cli(
      [
        'compare',
        '-',
        '--prompts',
        prompts,
        '--a',
        'doors@1.0',
        '--b',
        'doors@1.1',
        '--run',
        '--served-as',
        served.id,
        '--json',
      ],
      {
        input: lines.map((line) => JSON.stringify(line)).join('\n'),
        env: { VLLM_BASE_URL: server.url, VLLM_API_KEY: server.key },
      },
    );
    const { cases, answers, totals } = json();
    console.info(served.id, JSON.stringify({ answers, totals }));
    expect(cases.map(({ pushed_out }) => pushed_out)).toEqual(LABS.map(() => ['code']));
    expect([code, answers.cases, answers.b.passed]).toEqual([1, LABS.length, 0]);
    expect(answers.p_value).toBeLessThan(0.05);
  });
});
