import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { startHub } from '../../lib/testing/hub-server';
import { FIXTURES, pngUrl, TEST_MODELS, writeModel } from '../../lib/testing/models';
import { startApp } from '../../lib/testing/processes';
import { alert, button, drop, expect, open, openTab, paste, test as base, totals } from './workbench';

const test = base.extend({
  hub: [
    async ({}, provide) => {
      const hub = await startHub();
      await provide(hub);
      hub.stop();
    },
    { scope: 'worker' },
  ],
  app: [
    async ({ model, hub }, provide) => {
      const folder = mkdtempSync(path.join(tmpdir(), 'models-'));
      writeModel(folder, 'test/VL');
      const app = await startApp({ VLLM_BASE_URL: model.url, HF_ENDPOINT: hub.url }, ['--models', folder]);
      await provide(app);
      await app.stop();
      rmSync(folder, { recursive: true });
    },
    { scope: 'worker' },
  ],
});
test.beforeEach(({ hub }) => void Object.assign(hub, { received: [], halfway: undefined }));

const expected = JSON.parse(readFileSync(`${FIXTURES}/expected.json`, 'utf8'));
const KOREAN = JSON.parse(readFileSync(`${FIXTURES}/requests.jsonl`, 'utf8').split('\n')[1]);
const startsWithCount = (name) => new RegExp(`^${expected[name][1].split(' ')[0]} `);
const modelSelect = (page) => page.getByRole('combobox', { name: 'Model', exact: true });

async function download(page, id) {
  await modelSelect(page).selectOption('Load another model…');
  await page.getByLabel('Hub id').fill(id);
  await button(page, 'Download').click();
}

test('a Hub id downloads with progress, and then works from the cache', async ({ page, context, hub }) => {
  await open(page, { model: 'test/Llama-3', ...KOREAN });
  await expect(page.getByText('Estimate', { exact: true })).toBeVisible();
  expect(hub.received).toEqual([]);

  let release;
  hub.halfway = new Promise((resolve) => (release = resolve));
  await button(page, 'Load its model…').click();
  await button(page, 'Download').click();
  await expect(page.getByText(/tokenizer\.json: 4\.\d of 9\.1 MB/)).toBeVisible();
  expect((await new AxeBuilder({ page }).include('[role=dialog]').analyze()).violations).toEqual([]);
  release();
  await expect(totals(page)).toHaveText(startsWithCount('test/Llama-3'));
  await expect(page.getByText('Exact', { exact: true })).toBeVisible();
  await page.locator('[data-marker]', { hasText: '<|eot_id|>' }).first().hover();
  await expect(page.getByRole('tooltip')).toContainText(/128009\s*3C 7C 65/);

  hub.received = [];
  await context.route('**/api/models**', (route) => route.abort());
  await page.reload();
  await expect(totals(page)).toHaveText(startsWithCount('test/Llama-3'));
  expect(hub.received).toEqual([]);
});

test('a download can be cancelled, and a wrong id is told', async ({ page, hub }) => {
  hub.halfway = new Promise(() => {});
  await download(page, 'test/Coder');
  await expect(page.getByText(/tokenizer\.json: /)).toBeVisible();
  await button(page, 'Cancel').click();
  await page.getByLabel('Hub id').fill('test/None');
  await button(page, 'Download').click();
  await expect(alert(page)).toContainText('answered 401 for test/None');
  await page.keyboard.press('Escape');
  await expect(modelSelect(page)).toHaveValue(/^Qwen\/Qwen3-/);
});

test('a case that names a model not at hand offers to load it', async ({ page, hub }) => {
  await paste(page, 'title: Coding\nmodel: test/Coder\nprompt: { layers: { persona: You help. } }\nquestion: Why?');
  await button(page, 'Load it…').click();
  expect(hub.received).toEqual([]);
  await button(page, 'Download').click();
  await expect(page.getByTitle('Cases')).toContainText('Coding');
  await expect(totals(page)).toContainText('262,144');
});

test('dropped files make a model, which every view can show, and which can be removed', async ({ page }) => {
  const { 'config.json': _config, ...files } = TEST_MODELS['test/Phi-3.5']();
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
  await page.getByLabel('Model name').fill('my-phi');
  await button(page, 'Load files').click();
  await expect(page.locator('[data-marker]', { hasText: '<|system|>' })).toBeVisible();
  for (const tab of await page.getByRole('tab').all()) await tab.click();
  await openTab(page, 'KV cache');
  await expect(page.getByText(/config\.json/).first()).toBeVisible();

  await modelSelect(page).selectOption('Load another model…');
  await button(page, 'Remove my-phi from this browser').click();
  await page.keyboard.press('Escape');
  await expect(alert(page)).toContainText('“my-phi” is not a model that we can count for');
});

test('a request finds its model in the server’s folder, and an image makes the count an estimate', async ({ page }) => {
  const content = [{ type: 'image_url', image_url: { url: pngUrl(640, 480) } }];
  await open(page, { model: 'test/VL', messages: [{ role: 'user', content }] });
  await expect(totals(page)).toHaveText(/^310 /);
  await expect(page.getByText('Estimate', { exact: true })).toBeVisible();
  await expect(page.getByText('Images make the count an estimate')).toBeVisible();
  await modelSelect(page).selectOption('Qwen/Qwen3-8B');
  await expect(alert(page)).toContainText('cannot be counted for this model');
});

test('a custom template overrides the model’s; one that fails or never ends gives a message', async ({ page }) => {
  await open(page, { model: 'Qwen/Qwen3-8B', messages: [{ role: 'user', content: 'Hello' }] });
  await drop(page, 'mine.jinja', '{{ messages[0].content }}');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('1 token with this custom template');
  for (const [template, message] of [
    ['{% if %}', 'cannot be read'],
    ["{{ raise_exception('Roles must alternate') }}", 'It says: Roles must alternate.'],
    ['{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}', 'does not end'],
  ]) {
    await page.getByLabel('Template text').fill(template);
    await expect(dialog.getByRole('alert')).toContainText(message);
  }

  // Saved in that state, it must still open, with a way out.
  await page.waitForTimeout(1000);
  await page.reload();
  await expect(alert(page)).toContainText('does not end');
  await button(page, 'Chat template…').click();
  await button(page, 'Use the model’s own').click();
  await page.keyboard.press('Escape');
  await expect(totals(page)).toHaveText(/^9 /);
});

test('the first screen loads no transformers.js', async ({ page, context }) => {
  const scripts = [];
  context.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text().catch(() => '')));
  const hasTransformers = async () =>
    (await Promise.all(scripts)).some((text) => text.includes('tokenizer.chat_template'));
  await page.reload();
  await expect(totals(page)).toBeVisible();
  expect(await hasTransformers()).toBe(false);
  await download(page, 'test/Phi-3.5');
  await expect(modelSelect(page)).toHaveValue('test/Phi-3.5');
  expect(await hasTransformers()).toBe(true);
});
