// A real model answers inside Chromium, from a folder on the server.
import path from 'node:path';
import { chromium, expect as eventually } from '@playwright/test';
import { onTestFinished, test } from 'vitest';
import { startApp } from '../../lib/testing/processes';
import { chromiumOptions } from '../../scripts/chromium';
import { onnxOf } from './install';

test('it reads the planned tokens, and finds the fact in them', async () => {
  const folder = onnxOf('HuggingFaceTB/SmolLM2-135M-Instruct');
  const model = path.basename(folder);
  const app = await startApp({ CONTEXT_INSPECTOR_BROWSER_MODEL: model }, ['--models', path.dirname(folder)]);
  const browser = await chromium.launch(chromiumOptions());
  onTestFinished(() => Promise.all([app.stop(), browser.close()]));
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(app.url);

  // Longer than is read at once, so that the fact must survive in the cache.
  const text = `The door code of the Zephyr lab is 7351. ${'Visitors sign in at the front desk, and wear their badge. '.repeat(8)}`;
  const subject = {
    model,
    prompt: { layers: { persona: 'Answer in one short sentence.' }, budget: { response_reserve: 40 } },
    sampling: { temperature: 0 },
    question: 'What is the door code of the Zephyr lab?',
    blocks: [{ id: 'code', kind: 'document', text }],
  };
  const button = (name) => page.getByRole('button', { name, exact: true });
  await button('Open or paste…').click();
  await page.getByLabel('Request or case').fill(JSON.stringify(subject));
  await button('Open').click();
  await button('Pasted request').waitFor();
  await button('Run in this browser…').click();
  await button(/^Download \d+ MB$/).click();
  await button('Remove it').waitFor();
  await button('Run').click();
  const run = page.getByRole('region', { name: 'Run', exact: true });
  await eventually(run).toContainText(/saw the same \d+ tokens.*7351.*finish: stop/, { timeout: 300_000 });
  console.info(await run.innerText());
});
