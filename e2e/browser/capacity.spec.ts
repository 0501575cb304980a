import AxeBuilder from '@axe-core/playwright';
import { cacheMetrics, DENSE_LOG, HYBRID_LOG } from '../../lib/testing/startup-logs';
import { alert, button, expect, paste, region, test } from './workbench';

const summary = (page) => region(page, 'This request');
const headline = (page) => summary(page).getByRole('heading');
const field = (page, name) => region(page, 'Setup').getByLabel(name, { exact: true });

async function goToCapacity(page) {
  await page.getByRole('link', { name: 'Capacity' }).click();
  await expect(headline(page)).toBeVisible();
}

async function dropOn(target, name, content) {
  const dataTransfer = await target.page().evaluateHandle(
    ([fileName, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], fileName));
      return transfer;
    },
    [name, content],
  );
  await target.dispatchEvent('drop', { dataTransfer });
}

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

test('the page sizes the open case, and follows the setup', async ({ page }) => {
  await goToCapacity(page);
  await expect(headline(page)).toHaveText('About 27–37 requests like this one fit at once on 1 × L40S');
  await expect(region(page, 'Where the memory goes')).toContainText('Thinking reserve 1,024 tokens · 160 MiB');
  await expect(region(page, 'Longer requests, fewer at once')).toContainText('This request: 27–37');
  await page.getByText('Show the working').click();
  await expectAccessible(page);

  await button(region(page, 'On every GPU'), 'L4').click();
  await expect(headline(page)).toHaveText('Qwen3-14B does not fit on 1 × L4');
  await expect(summary(page)).toContainText('27.5 GiB of the 20.3 GiB');
  await field(page, 'Weight precision').selectOption('4-bit');
  await expect(headline(page)).toContainText('fit at once on 1 × L4');
  await expect(region(page, 'What do I need?')).toContainText('a 4-bit build');

  await field(page, 'Pipeline stages').selectOption('2');
  await expect(region(page, 'Where the memory goes')).toContainText('Stage 2: layers 21–40');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 1024, height: 768 });
  await expectAccessible(page);

  await field(page, 'GPUs side by side').selectOption('16');
  await expect(alert(page)).toContainText('must divide its 40 attention heads');
  await button(page, 'Reset').click();
  await button(page, 'Another GPU…').click();
  await field(page, 'Memory of one GPU, in GiB').fill('64 GB');
  await field(page, 'Share of memory').fill('80%');
  await expect(page.getByRole('row', { name: /^custom GPU 64 GiB Fits 56–66/ })).toBeVisible();
});

test('a number of users gives setups and their command, and a prefix its gain', async ({ page }) => {
  await goToCapacity(page);
  const need = region(page, 'What do I need?');
  await need.getByLabel('Users at once').fill('1,000');
  await need.getByRole('radio', { name: /L40S/ }).check();
  await expect(need).toContainText('behind a load balancer');
  await expect(need.locator('pre')).toContainText(
    /^vllm serve Qwen\/Qwen3-14B.*--tensor-parallel-size.*--reasoning-parser qwen3/s,
  );
  await need.getByLabel('Users at once').fill('0');
  await expect(need).toContainText('at least 1');

  const prefix = region(page, 'With a shared prefix');
  await prefix.getByRole('textbox').fill('700');
  await expect(prefix).toContainText('The first 688 tokens are stored once');
  await expect(prefix).toContainText('38–52 at once');
});

test('a pasted log replaces the estimate while the setup is the one it was measured on', async ({ page }) => {
  await goToCapacity(page);
  await paste(page, DENSE_LOG);
  await expect(headline(page)).toHaveText('31 requests like this one fit at once on 1 × L40S');
  await expect(summary(page)).toContainText('11.06 GiBMeasured');
  await expectAccessible(page);

  await field(page, 'GPU').selectOption('H200');
  await expect(headline(page)).toContainText('About');
  await button(page, 'Go back to it').click();
  await page.goto(page.url().replace('/capacity', '/'));
  await expect(page.getByRole('button', { name: /31 at once on 1 × L40S/ })).toBeVisible();

  await goToCapacity(page);
  const log = page.getByLabel('vLLM start-up log');
  await dropOn(log, 'notes.txt', 'Nothing of use');
  await expect(alert(page)).toContainText('notes.txt: There is no KV-cache size');
  await dropOn(log, 'vllm.log', HYBRID_LOG);
  await expect(headline(page)).toHaveText('311 requests like this one fit at once on 2 × A100 80GB');
  await expect(summary(page)).toContainText('Qwen3.6-27B may count the same text differently');
  await button(page, 'Forget it').click();
  await expect(headline(page)).toContainText('About');
});

test('the server’s metrics replace the estimate', async ({ page, model }) => {
  await goToCapacity(page);
  await button(page, 'Read from the server').click();
  await expect(alert(page)).toContainText('answered 404 for /metrics');
  model.metrics = cacheMetrics(1461);
  await button(page, 'Read from the server').click();
  await expect(headline(page)).toContainText(/^10 requests/);
  await expect(field(page, 'Model to size')).toHaveValue('Qwen/Qwen3-8B');
  model.metrics = undefined;
});

test('another model is picked, or dropped as its config.json', async ({ page }) => {
  await goToCapacity(page);
  await page.getByText('Show the working').click();
  await field(page, 'Model to size').selectOption('DeepSeek-V2-Lite-Chat');
  await expect(page.getByRole('row', { name: /^One token/ })).toContainText('31,104 B');
  const config = { num_hidden_layers: 4, hidden_size: 512, num_attention_heads: 8, intermediate_size: 1024 };
  await dropOn(field(page, 'Model to size'), 'config.json', JSON.stringify(config));
  await expect(alert(page)).toContainText('has no “vocab_size”');
  await dropOn(field(page, 'Model to size'), 'config.json', JSON.stringify({ ...config, vocab_size: 1000 }));
  await expect(page.getByRole('row', { name: /^One token/ })).toContainText('8,192 B');
});

test('hardware that the first release stored still loads, and spoilt fields fall back', async ({ page }) => {
  const load = async (state) => {
    await page.evaluate((stored) => localStorage.setItem('hardware', stored), JSON.stringify({ state, version: 1 }));
    await page.reload();
  };
  await goToCapacity(page);
  await load({ gpu: 'H200', tp: 2, kvBytes: 1 });
  await expect(headline(page)).toContainText('on 2 × H200');
  await expect(field(page, 'KV precision')).toHaveValue('1');
  await load({ gpu: 'gone', tp: -1, utilization: 7, measurement: { reading: 1 } });
  await expect(headline(page)).toContainText('27–37');
});
