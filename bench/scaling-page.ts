// S8 in the built app, each measurement in a new browser profile.
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from '@playwright/test';
import { startApp } from '../lib/testing/processes';
import { timed } from './result';
import type { Scaled, Workloads } from './workloads';

const FOLDER = path.join(tmpdir(), `bench-page-${process.pid}`);
const WATCH_TASKS = `window.longest = 0; new PerformanceObserver((list) => list.getEntries().forEach(({ duration }) => (longest = Math.max(longest, duration)))).observe({ type: 'longtask' })`;
/** Far faster than a GPU writes, so that it is the page that is measured. */
const EVENTS_A_SECOND = 5000;

/** Prepares the page, and gives what is to be timed. */
type Feature = (page: Page, size: number) => Promise<() => Promise<unknown>>;

/** By its path: Playwright would decode a buffer on the page's main thread. */
function file(name: string, text: string): string {
  writeFileSync(path.join(FOLDER, name), text);
  return path.join(FOLDER, name);
}

const click = (page: Page, name: string): Promise<void> => page.getByRole('button', { name, exact: true }).click();

async function opening(page: Page, text: string): Promise<() => Promise<void>> {
  await click(page, 'Open or paste…');
  return async () => {
    await page.getByRole('dialog').locator('input[type=file]').setInputFiles(file('input.json', text));
    await page.getByTitle('Cases').filter({ hasText: 'input.json' }).waitFor();
  };
}

function featuresOf(inputs: Workloads, say: (words: string[]) => void): [string, number, Feature][] {
  const opened = async (page: Page, text: string): Promise<void> => (
    await (
      await opening(page, text)
    )(),
    page.waitForTimeout(1500)
  );
  return [
    ['Opening a case, passages', 350, (page, size) => opening(page, inputs.evidence(size))],
    [
      'Reloading a saved case, passages',
      350,
      async (page, size) => {
        await opened(page, inputs.evidence(size));
        return async () => (await page.reload(), page.getByTestId('totals').waitFor());
      },
    ],
    [
      '60 turns of the wheel, passages',
      350,
      async (page, size) => {
        await opened(page, inputs.evidence(size));
        await page.getByRole('region', { name: /^The prompt as tokens/ }).hover({ position: { x: 20, y: 20 } });
        return async () => {
          for (let turn = 0; turn < 60; turn++) await page.mouse.wheel(0, 600);
        };
      },
    ],
    [
      'Listing a log, calls',
      1000,
      async (page, size) => {
        const open = await opening(page, inputs.log(size));
        return async () => (await open(), page.getByText(new RegExp(`^${size.toLocaleString('en')} calls`)).waitFor());
      },
    ],
    [
      'Planning a golden set, rows',
      200,
      async (page, size) => {
        await page.getByRole('link', { name: 'Compare' }).click();
        await page.getByLabel('Version of A').selectOption('hr-assistant@1.0');
        await page.getByRole('radio', { name: 'Golden set' }).click();
        await page.getByRole('button', { name: 'Try an example' }).waitFor();
        return async () => (
          await page
            .locator('input[type=file]')
            .first()
            .setInputFiles(file('set.csv', inputs.sheet(size))),
          page.getByText(/^[\d,]+ cases, /).waitFor()
        );
      },
    ],
    [
      `A reply at ${EVENTS_A_SECOND.toLocaleString('en')} events a second, events`,
      3000,
      async (page, size) => {
        await opened(page, JSON.stringify({ model: 'Qwen/Qwen3-8B', messages: [{ role: 'user', content: 'Go.' }] }));
        say(inputs.words(size));
        return async () => (await click(page, 'Run'), page.getByText('finish: stop').waitFor());
      },
    ],
  ];
}

export async function scalingInPage(browser: Browser, inputs: Workloads): Promise<Scaled[]> {
  mkdirSync(FOLDER);
  let words: string[] = [];
  const model = createServer(async (request, response) => {
    if (request.resume().method === 'GET') return response.end('{"data": []}');
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const start = performance.now();
    for (const [index, content] of words.entries()) {
      if (index % 50 === 0) await sleep(Math.max(0, start + (1000 * index) / EVENTS_A_SECOND - performance.now()));
      response.write(`data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`);
    }
    response.end(`data: ${JSON.stringify({ choices: [{ finish_reason: 'stop' }] })}\n\n`);
  });
  await once(model.listen(0, '127.0.0.1'), 'listening');
  const app = await startApp({ VLLM_BASE_URL: `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1` });
  const results: Scaled[] = [];
  for (const [work, size, prepare] of featuresOf(inputs, (said) => (words = said))) {
    const result: Scaled = { work, size, ms: [0, 0] };
    for (const [index, count] of [size, 10 * size].entries()) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
      page.setDefaultTimeout(120_000);
      await page.addInitScript(WATCH_TASKS);
      await page.goto(app.url);
      await page.getByTestId('totals').waitFor();
      const act = await prepare(page, count);
      await page.evaluate('longest = 0');
      result.ms[index] = await timed(act);
      await page.waitForTimeout(1000);
      result.longestTaskMs = await page.evaluate<number>('longest');
      await page.close();
    }
    results.push(result);
  }
  await app.stop();
  model.close();
  rmSync(FOLDER, { recursive: true });
  return results;
}
