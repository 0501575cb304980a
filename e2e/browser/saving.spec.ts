import { readFileSync } from 'node:fs';
import { recording } from '../../lib/testing/model-server';
import { alert, block, button, drop, editor, expect, open, region, test, totals } from './workbench';

const stored = (page, table) =>
  page.evaluate(
    (name) =>
      new Promise((resolve) => {
        indexedDB.open('context-inspector').onsuccess = ({ target: { result: database } }) => {
          database.transaction(name).objectStore(name).getAll().onsuccess = ({ target }) => (
            database.close(),
            resolve(target.result)
          );
        };
      }),
    table,
  );

async function ask(page, question) {
  await block(page, 'Question').click();
  await editor(page).fill(question);
  await expect
    .poll(async () => (await stored(page, 'cases')).map(({ subject }) => subject.question))
    .toContain(question);
}

test('a case and its run survive a reload, the run with its digest and prompt version', async ({ page, model }) => {
  model.replay(recording('vllm-thinking').exchanges);
  await ask(page, '한도는요?');
  await button(page, 'Run').click();
  await expect
    .poll(() => stored(page, 'runs'))
    .toMatchObject([
      {
        plan: { prompt: 'hr-assistant@1.1', digest: expect.stringMatching(/^[0-9a-f]{64}$/) },
        result: { status: 'done' },
      },
    ]);
  const before = await totals(page).innerText();
  await page.reload();
  await expect(totals(page)).toHaveText(before);
  await expect(region(page, 'Answer')).toContainText('2026년 4월 1일');
});

test('a tab that closes in mid-stream keeps what had arrived, and frees the server', async ({ page, model }) => {
  const { request, exchanges } = recording('vllm-thinking');
  model.replay(exchanges, { holdAfter: 5 });
  await open(page, request);
  await button(page, 'Run').click();
  await expect.poll(async () => (await stored(page, 'runs'))[0]?.result.thinking.text).toBe('\nThis text');
  await page.reload();
  await expect(region(page, 'Run')).toContainText('This run had not ended');
  await expect(region(page, 'Thinking')).toContainText('This text');
  await expect.poll(() => model.received[0].wasCancelled).toBe(true);
});

test('two tabs on one case keep both versions', async ({ page, context, app }) => {
  await ask(page, 'first');
  const other = await context.newPage();
  await other.goto(app.url);
  await ask(other, 'in the other tab');
  await ask(page, 'in this tab');
  await expect(page.getByText('your version is now saved as a copy')).toBeVisible();
  expect((await stored(page, 'cases')).map(({ subject }) => subject.question).sort()).toEqual([
    'in the other tab',
    'in this tab',
  ]);
});

test('full storage is reported, and the case can be downloaded and opened again', async ({ page }) => {
  await page.evaluate(
    () =>
      (IDBObjectStore.prototype.put = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      }),
  );
  await button(page, 'Raise the cap to 663').click();
  await expect(alert(page)).toContainText('would not save your latest work');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download this case').click()]);
  page.on('dialog', (dialog) => dialog.accept());
  await page.reload();
  await expect(totals(page)).toContainText('788 input');
  await drop(page, 'case.yaml', readFileSync(await download.path()));
  await expect(totals(page)).toContainText('1,025 input');
});

test('an earlier case is a click away, and a deleted one can be brought back', async ({ page }) => {
  await ask(page, '한도는요?');
  await open(page, recording('vllm-plain').request);
  await button(page, 'Pasted request').click();
  await page.getByRole('button', { name: /^Delete Training budget/ }).click();
  await button(page, 'Bring it back').click();
  await page.getByRole('button', { name: /^Training budget: “Since when\?”/ }).click();
  await block(page, 'Question').click();
  await expect(editor(page)).toHaveText('한도는요?');
});

test('what version 1 of the database holds opens whole', async ({ page, app }) => {
  const saved = JSON.parse(readFileSync('lib/testing/fixtures/database-v1.json', 'utf8'));
  await page.goto(`${app.url}/api/health`);
  await page.evaluate(
    ({ cases, runs }) =>
      new Promise((resolve) => {
        sessionStorage.clear();
        indexedDB.deleteDatabase('context-inspector');
        // Dexie numbers its versions in tens.
        const opening = indexedDB.open('context-inspector', 10);
        opening.onupgradeneeded = () => {
          for (const [name, index, rows] of [
            ['cases', 'savedAtMs', cases],
            ['runs', 'caseId', runs],
          ]) {
            const store = opening.result.createObjectStore(name, { keyPath: 'id' });
            store.createIndex(index, index);
            for (const row of rows) store.put(row);
          }
        };
        opening.onsuccess = () => resolve(opening.result.close());
      }),
    saved,
  );
  await page.goto(app.url);
  await expect(totals(page)).toContainText(`${saved.runs[0].plan.input_tokens.toLocaleString('en')} input`);
  await expect(region(page, 'Thinking')).toContainText(saved.runs[0].result.thinking.text.trim());
  await expect(region(page, 'Answer')).toContainText('2026년 4월 1일');
});
