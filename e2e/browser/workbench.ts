// Each worker gets its own app and model server, and every test fails on a page error or an outside request.
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { startModelServer } from '../../lib/testing/model-server';
import { startApp } from '../../lib/testing/processes';

export { expect };
export const API_KEY = 'key-that-stays-on-the-server';

export const test = base.extend({
  model: [
    async ({}, provide) => {
      const server = await startModelServer();
      await provide(server);
      server.stop();
    },
    { scope: 'worker' },
  ],
  app: [
    async ({ model }, provide) => {
      const app = await startApp({ VLLM_BASE_URL: model.url, VLLM_API_KEY: API_KEY });
      await provide(app);
      await app.stop();
    },
    { scope: 'worker' },
  ],
  page: async ({ page, context, app }, provide) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) =>
        message.type() === 'error' &&
        !message.text().startsWith('Failed to load resource') &&
        faults.push(message.text()),
    );
    context.on(
      'request',
      (request) =>
        /^(http:\/\/(127\.0\.0\.1|inspector\.test):|blob:|data:)/.test(request.url()) || faults.push(request.url()),
    );
    await page.goto(app.url);
    await expect(totals(page)).toBeVisible();
    await provide(page);
    expect(faults).toEqual([]);
  },
});

export const totals = (page) => page.getByTestId('totals');
export const region = (page, name) => page.getByRole('region', { name, exact: true });
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const openTab = (page, name) => page.getByRole('tab', { name }).click();
export const block = (page, name) => region(page, 'Blocks').getByRole('button', { name: new RegExp(`^${name}`) });
export const editor = (page) => region(page, 'Selected block').getByRole('textbox');
export const alert = (page) => page.locator('[role=alert]:not(#__next-route-announcer__)');

export async function paste(page, text) {
  await page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
}

/** Pastes a request, and waits until it is the open case. */
export async function open(page, request) {
  await paste(page, typeof request === 'string' ? request : JSON.stringify(request));
  await expect(button(page, 'Pasted request')).toBeVisible();
}

export async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], fileName));
      return transfer;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.locator('main').dispatchEvent('drop', { dataTransfer });
}

export async function openExample(page, name) {
  await page.getByTitle('Cases').click();
  await page
    .getByRole('button', { name: new RegExp(`^${name}:`) })
    .last()
    .click();
  await expect(page.getByTitle('Cases')).toContainText(name);
}

/** The request as the Request tab would copy it. */
export async function requestText(page) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await openTab(page, 'Request');
  await page.getByRole('button', { name: /^Cop(y JSON|ied)$/ }).click();
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function seriousViolations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
}
