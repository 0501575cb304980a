import { recording } from '../../lib/testing/model-server';
import { alert, button, expect, open, region, test, totals } from './workbench';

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
