// S1 and S2: the tokenizer in Chromium, beside transformers.js.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Browser } from '@playwright/test';
import { build } from 'esbuild';
import { createEngine, planCase } from '../lib/assembly/engine';
import { PromptLibrary } from '../lib/assembly/prompts';
import { TOKENIZER_FILES } from '../lib/tokenizer/load';
import type { Tokenizer } from '../lib/tokenizer/tokenizer';
import { textsByKind, TOKENIZER_FOLDER } from './corpus';
import type { Job, Timing } from './page';
import { resultOf, type Result } from './result';

const TOKENS = 128 * 1024;
const SAMPLES = 5;

/** As many lines as make 128K tokens, or all there are. */
export function linesToFill(lines: string[], tokenizer: Tokenizer): string[] {
  let tokens = 0;
  return lines.filter((line) => tokens < TOKENS && (tokens += tokenizer.count(`${line}\n`)) > 0);
}

async function servedFiles(): Promise<Record<string, Uint8Array | string>> {
  const entryPoints = ['bench/page.ts', 'bench/page-ours.ts'];
  const { outputFiles } = await build({
    entryPoints,
    outdir: '/',
    bundle: true,
    // As in the app, what is imported on demand is fetched on demand.
    splitting: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  return {
    '/': '<script type="module" src="/page.js"></script>',
    ...Object.fromEntries(outputFiles.map(({ path, contents }) => [path, contents])),
    '/peer/transformers.min.js': readFileSync('node_modules/@huggingface/transformers/dist/transformers.min.js'),
    ...Object.fromEntries(
      TOKENIZER_FILES.map((file) => [`/tokenizer/${file}`, readFileSync(`public/tokenizer/${file}`)]),
    ),
    ...Object.fromEntries(
      ['tokenizer.json', 'tokenizer_config.json'].map((file) => [
        `/models/qwen3/${file}`,
        readFileSync(`${TOKENIZER_FOLDER}/${file}`),
      ]),
    ),
  };
}

export async function tokenizing(browser: Browser, shared: string, tokenizer: Tokenizer): Promise<Result[]> {
  const files = await servedFiles();
  const server = createServer(({ url = '' }, response) =>
    response
      .setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html')
      .writeHead(url in files ? 200 : 404)
      .end(files[url]),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const sample = async (job: Job): Promise<Timing> => {
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    // A new page keeps both cores busy for a moment.
    await page.waitForTimeout(1000);
    const timing = await page.evaluate((given) => measureTokenizer(given), job);
    await page.close();
    return timing;
  };

  const ready: Record<Job['side'], number[]> = { ours: [], peer: [] };
  const kinds: Result[] = [];
  for (const [kind, lines] of Object.entries(textsByKind(shared))) {
    const request = JSON.stringify({
      model: 'Qwen/Qwen3-8B',
      messages: [{ role: 'user', content: linesToFill(lines, tokenizer).join('\n') }],
    });
    const { text, ids } = planCase({ format: 1, request }, createEngine(tokenizer, new PromptLibrary([]))).prompt;
    const work: Record<Job['side'], number[]> = { ours: [], peer: [] };
    for (let round = 0; round < SAMPLES; round++) {
      for (const side of ['ours', 'peer'] as const) {
        const { readyMs, workMs, tokens } = await sample({ side, request, text });
        assert.equal(tokens, ids.length);
        ready[side].push(readyMs);
        work[side].push(workMs);
      }
    }
    kinds.push(resultOf('S2', `${kind}, ${ids.length} tokens`, work.ours, work.peer));
  }
  server.close();

  const geometricMean = (side: 'oursMs' | 'peerMs'): number[] => [
    kinds.reduce((product, kind) => product * kind[side], 1) ** (1 / kinds.length),
  ];
  return [
    resultOf('S1', 'tokenizer ready', ready.ours, ready.peer, 4),
    resultOf(
      'S2',
      'a request to ids, offsets and layers: geometric mean',
      geometricMean('oursMs'),
      geometricMean('peerMs'),
      5,
    ),
    ...kinds,
  ];
}
