// S5: from a keystroke to the new count on the screen, in the built app, beside tokenizing the text again.
import type { Browser, Page } from '@playwright/test';
import { startApp } from '../lib/testing/processes';
import type { Tokenizer } from '../lib/tokenizer/tokenizer';
import { textsByKind } from './corpus';
import { resultOf, type Result } from './result';
import { linesToFill } from './tokenizing';

const KEYSTROKES = 21;

/** Resolves in the first frame after a keystroke has changed the totals. */
const NEXT_UPDATE = `new Promise((resolve) => {
  addEventListener('keydown', ({ timeStamp }) => {
    const observer = new MutationObserver(() => (observer.disconnect(), requestAnimationFrame(() => resolve(performance.now() - timeStamp))));
    observer.observe(document.querySelector('[data-testid=totals]'), { subtree: true, characterData: true, childList: true });
  }, { once: true, capture: true });
})`;

const COUNT_LONG_TASKS = `window.longTasks = 0; new PerformanceObserver((list) => (longTasks += list.getEntries().length)).observe({ type: 'longtask' })`;

async function typeAndScroll(
  page: Page,
  input: object,
  block: RegExp,
): Promise<{ times: number[]; longTasks: number }> {
  await page.getByRole('button', { name: 'Open or paste' }).click();
  await page
    .getByRole('dialog')
    .locator('input[type=file]')
    .setInputFiles({ name: 'long.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(input)) });
  await page.getByRole('button', { name: 'long.json' }).waitFor();
  await page.getByRole('region', { name: 'Blocks' }).getByRole('button', { name: block }).first().click();
  await page.getByRole('region', { name: 'Selected block' }).getByRole('textbox').click();
  await page.waitForTimeout(1000);
  await page.evaluate(COUNT_LONG_TASKS);
  const times: number[] = [];
  for (let count = 0; count < KEYSTROKES; count++) {
    const updated = page.evaluate<number>(NEXT_UPDATE);
    await page.waitForTimeout(100);
    // A digit is always a token of its own, so the count changes.
    await page.keyboard.press('7');
    times.push(await updated);
  }
  await page.getByRole('region', { name: /^The prompt as tokens/ }).hover({ position: { x: 20, y: 20 } });
  for (let turn = 0; turn < 60; turn++) await page.mouse.wheel(0, 600);
  return { times, longTasks: await page.evaluate<number>('longTasks') };
}

/** `peerMs` is transformers.js's time on the same Korean text. */
export async function typing(
  browser: Browser,
  shared: string,
  tokenizer: Tokenizer,
  peerMs: number,
): Promise<Result[]> {
  const lines = linesToFill(textsByKind(shared).Korean!, tokenizer);
  const model = 'Qwen/Qwen3-4B-Instruct-2507';
  const blocks = lines.map((text, index) => ({ id: `passage-${index}`, kind: 'document', text }));
  const inputs: [string, object, RegExp][] = [
    [
      `a case of ${blocks.length} blocks`,
      { model, prompt: { layers: { persona: 'P' } }, question: 'Q', blocks },
      /^passage-1\b/,
    ],
    ['one message', { model, messages: [{ role: 'user', content: lines.join('\n') }] }, /^user 1/],
  ];
  const app = await startApp();
  const results: Result[] = [];
  for (const [shape, input, block] of inputs) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(app.url);
    await page.getByTestId('totals').waitFor();
    const { times, longTasks } = await typeAndScroll(page, input, block);
    results.push(resultOf('S5', `a keystroke in 128K tokens, ${shape}; ${longTasks} long tasks`, times, [peerMs], 20));
    await page.close();
  }
  await app.stop();
  return results;
}
