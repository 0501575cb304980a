import { mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { expect, test } from 'vitest';
import { conformanceSet, SETS, sharedFile } from '../../lib/testing/conformance';
import { cli, startApp } from '../../lib/testing/processes';
import { chromiumOptions } from '../../scripts/chromium';

const json = (...parts) => JSON.parse(readFileSync(sharedFile(...parts), 'utf8'));

test.each(SETS)('`tokens` gives the expected ids for %s', async (name) => {
  const { code, lines } = await cli(['tokens', sharedFile('data/conformance', `${name}.requests.jsonl`), '--json']);
  expect(code).toBe(0);
  expect(lines().map(({ count, ids }) => ({ count, ids }))).toEqual(
    conformanceSet(name).map(({ ids }) => ({ count: ids.length, ids })),
  );
});

test('the browser’s worker gives the expected ids for all 700 requests', async ({ onTestFinished }) => {
  const [app, browser] = await Promise.all([startApp(), chromium.launch(chromiumOptions())]);
  onTestFinished(() => Promise.all([app.stop(), browser.close()]));
  const page = await browser.newPage();
  // Listens to what the page's own worker answers when a request is pasted.
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener(
          'message',
          ({ data }) => data.value?.value?.inspection && window.onOpened?.([...data.value.value.inspection.prompt.ids]),
        );
      }
    };
  });
  await page.goto(app.url);
  await page.getByTestId('totals').waitFor();
  const all = SETS.flatMap(conformanceSet);
  expect(all).toHaveLength(700);
  for (const { request, ids } of all) {
    const found = await page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      return new Promise((resolve) => {
        window.onOpened = resolve;
        document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      });
    }, request);
    expect(found, request).toEqual(ids);
  }
}, 600_000);

test('the requests of the failure reports open, and the healthy ones have their logged count', async () => {
  for (const file of readdirSync(sharedFile('data/failures')).filter((name) => name !== 'expected.json')) {
    const { code, json: output } = await cli(['tokens', sharedFile('data/failures', file), '--json']);
    expect(code, file).toBe(0);
    if (file.startsWith('healthy'))
      expect(output().count, file).toBe(json('data/failures', file).response.usage.prompt_tokens);
  }
});

test('the first article’s prompt file loads unchanged', async () => {
  const article = readFileSync(sharedFile('sources', readdirSync(sharedFile('sources')).sort()[0]), 'utf8');
  const folder = mkdtempSync(path.join(tmpdir(), 'prompts-'));
  mkdirSync(path.join(folder, 'assistant'));
  writeFileSync(
    path.join(folder, 'assistant/v2.1.yaml'),
    /# prompts\/assistant\/v2\.1\.yaml[^]*?\{tool_definitions\}\n/.exec(article)[0],
  );
  const variables = Object.fromEntries(
    ['company_name', 'bot_name', 'domain', 'user_department', 'user_clearance'].map((name) => [name, 'x']),
  );
  const input = JSON.stringify({
    model: 'Qwen3-14B',
    prompt: 'assistant@2.1',
    now: '2026-07-08',
    question: '왜요?',
    variables,
  });
  const plan = (await cli(['plan', '-', '--json', '--prompts', folder], { input })).json();
  expect(plan).toMatchObject({
    status: 'ready',
    output_reserve: 4096,
    caps: { rag_max: 4096 },
    notices: [{ code: 'helper_pending' }],
  });
});
