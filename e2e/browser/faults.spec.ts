import { startApp } from '../../lib/testing/processes';
import { recording, saying } from '../../lib/testing/model-server';
import { alert, button, drop, expect, open, region, test, totals } from './workbench';

const crash = (page) => page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error('Crashed.'))));

test('a worker that crashes in mid-stream is replaced, with the case and what had arrived', async ({ page, model }) => {
  const { request, exchanges } = recording('vllm-thinking');
  await open(page, request);
  model.replay(exchanges, { holdAfter: 8 });
  await button(page, 'Run').click();
  await expect(region(page, 'Thinking')).toContainText(/[a-z가-힣]{2} .*[a-z가-힣]/);
  await crash(page);
  await expect(alert(page)).toContainText('had to restart');
  await expect(region(page, 'Thinking')).toBeVisible();
  model.replay(exchanges);
  await button(page, 'Run').click();
  await expect(region(page, 'Run')).toContainText('The server saw the same');
});

test('after a trap in WASM, the edit that met it is planned by a new worker, which has the prompts', async ({
  page,
}) => {
  const [first] = page.workers();
  await first.evaluate(() => {
    TextEncoder.prototype.encodeInto = () => {
      throw new WebAssembly.RuntimeError('unreachable');
    };
  });
  await page.getByLabel('Prompt', { exact: true }).selectOption('hr-assistant@1.0');
  await expect(totals(page)).toContainText('982 input');
  expect(page.workers()).not.toContain(first);
});

test('a new worker is sent the blocks that the old one held', async ({ page }) => {
  await page.getByLabel('Thinking', { exact: true }).selectOption('Off');
  await expect(totals(page)).toContainText('792 input');
  const closed = page.workers()[0].waitForEvent('close');
  await crash(page);
  await closed;
  await page.getByLabel('Thinking', { exact: true }).selectOption('On');
  await expect(totals(page)).toContainText('788 input');
});

test('a worker that falls silent is replaced', async ({ page }) => {
  await page.clock.install();
  await page.reload();
  await expect(totals(page)).toBeVisible();
  await page.workers()[0].evaluate(() => void setTimeout(() => self.close()));
  await expect.poll(() => page.workers().length).toBe(0);
  await page.getByLabel('Thinking', { exact: true }).selectOption('Off');
  await page.clock.runFor(51_000);
  await expect(totals(page)).toContainText('792 input');
});

test('a server that stalls is given up on, and what arrived is there after a reload', async ({ page, model }) => {
  const app = await startApp({ VLLM_BASE_URL: model.url, CONTEXT_INSPECTOR_IDLE_SECONDS: '1' });
  try {
    await page.goto(app.url);
    model.replay(saying('So far.'), { holdAfter: 2 });
    await button(page, 'Run').click();
    await expect(alert(page)).toContainText(/silent|nothing/);
    await page.reload();
    await expect(region(page, 'Run')).toContainText('So far.');
  } finally {
    await app.stop();
  }
});

test('a golden set loses nothing to a second tab, or to full storage', async ({ page, context, model }) => {
  const summary = (tab) => region(tab, 'What changes from A to B');
  await page.getByRole('link', { name: 'Compare' }).click();
  await page.getByRole('radio', { name: 'Golden set' }).click();
  await expect(button(page, 'Try an example')).toBeVisible();
  await drop(page, 'one.csv', 'question,contains\nOne?,yes');
  await expect(summary(page)).toContainText('1 case,');
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(summary(other)).toContainText('1 case,');
  for (const [tab, name] of [
    [other, 'two'],
    [page, 'three'],
  ]) {
    await drop(tab, `${name}.csv`, `question,contains\n${name}?,yes`);
    await expect(summary(tab)).toContainText('2 cases,');
  }
  await page.reload();
  await expect(summary(page)).toContainText('3 cases,');

  await page.workers()[0].evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  model.replay(saying('yes'));
  await button(page, 'Run both (6 calls)').click();
  await expect(alert(page)).toContainText('would not store');
  await expect(summary(page)).toContainText('3 of 3 (100%)');
});
