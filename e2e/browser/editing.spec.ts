import { readFileSync } from 'node:fs';
import { recording } from '../../lib/testing/model-server';
import { alert, block, button, drop, editor, expect, openTab, region, requestText, test, totals } from './workbench';

const details = (page) => region(page, 'Selected block');
const yaml = (page) => page.getByRole('textbox', { name: 'The case as YAML' });
const cases = (page) => page.getByRole('dialog', { name: 'Cases' });

test('a block is added, filled in, moved, pinned, switched off and deleted, and all of it is undone', async ({
  page,
}) => {
  await button(page, 'Add a block').click();
  await page.getByRole('button', { name: /^Evidence A passage/ }).click();
  await editor(page).fill('새 안내문');
  await details(page).getByRole('radio', { name: 'Fields' }).click();
  await details(page).getByLabel('Title').fill('Notice');
  await expect.poll(() => requestText(page)).toContain('[4] Notice\\n새 안내문');
  await details(page).getByLabel('Expires').fill('2026년 7월 1일');
  await expect(block(page, 'Notice')).toContainText('Expired on 2026-07-01');
  await details(page).getByLabel('Expires').fill('01/02/2026');
  await expect(details(page)).toContainText('is not clearly one date');
  await details(page).getByLabel('Expires').fill('');

  await expect(async () => {
    await button(page, 'Move up').click();
    expect(await requestText(page)).toContain('[3] Notice');
  }).toPass();
  await details(page).getByLabel('Required').check();
  await expect.poll(() => requestText(page)).toContain('[2] Notice');
  await details(page).getByLabel('Off', { exact: true }).check();
  await expect(block(page, 'Notice')).toContainText('Left out');
  await button(page, 'Delete this block').click();
  await expect(block(page, 'Notice')).toHaveCount(0);

  const undo = page.getByRole('button', { name: /^Undo/ });
  await undo.click();
  await expect(block(page, 'Notice')).toBeVisible();
  while (await undo.isEnabled()) await undo.click();
  await expect(totals(page)).toContainText('788 input');
  await page.getByRole('button', { name: /^Redo/ }).click();
  await expect(block(page, 'evidence-7')).toBeVisible();
});

test('YAML applies as it is typed; a mistake is marked, survives a reload, and changes nothing', async ({ page }) => {
  await openTab(page, 'YAML');
  const line = page.locator('.cm-line', { hasText: /^window:/ });
  await line.click();
  await page.keyboard.insertText('0 # wider');
  await expect(totals(page)).toContainText('of 40,960');
  await page.keyboard.type('\nthinking: maybe');
  await expect(alert(page)).toContainText(/line \d+, column 11, thinking: This must be true or false/);
  await page.keyboard.type('\nblocks: [');
  await expect(page.locator('.cm-lint-marker-error')).toHaveCount(1);

  await page.reload();
  await expect(totals(page)).toContainText('of 40,960');
  await openTab(page, 'YAML');
  await expect(yaml(page)).toContainText('thinking: maybe');
  await button(page, 'Discard this text').click();
  await page.getByRole('combobox', { name: 'Model' }).selectOption('Qwen3-8B');
  await expect(yaml(page)).toContainText('model: Qwen/Qwen3-8B');
  await expect(line).toHaveText('window: 40960 # wider');
});

test('a newer format is refused in the editor too', async ({ page }) => {
  await openTab(page, 'YAML');
  await page.locator('.cm-line', { hasText: /^format:/ }).click();
  await page.keyboard.type('0');
  await expect(alert(page)).toContainText('This case is in format 10, and this release reads up to format 1');
});

test('dropped documents become evidence, and a tool list a catalogue', async ({ page }) => {
  await drop(page, 'faq.md', '# 도서\nQuestion: 전자책도 되나요?\n\n# 환불\n환불은 없다.');
  await expect(page.getByText('Added 2 blocks.')).toBeVisible();
  await expect(block(page, '환불')).toContainText('Kept');
  await drop(page, 'hits.jsonl', '{"text": "mine"}\n{"text": "theirs", "user": "u-52"}');
  await expect(block(page, 'hits.jsonl#1')).toBeVisible();
  await expect(block(page, 'hits.jsonl#2')).toHaveCount(0);

  const paths = Object.fromEntries(
    Array.from({ length: 20 }, (_, n) => [`/t${n}`, { get: { summary: n === 13 ? '교육비 한도 조회' : 'Other' } }]),
  );
  await drop(page, 'api.json', JSON.stringify({ openapi: '3.1.0', paths }));
  await button(page, 'Send only the 8 most relevant tools').click();
  await expect
    .poll(async () =>
      JSON.parse(await requestText(page))
        .tools.map((tool) => tool.function.name)
        .sort(),
    )
    .toEqual(['get_t13', 'training_balance']);

  await button(page, 'Add a block').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: /^From files/ }).click(),
  ]);
  await chooser.setFiles([
    { name: 'good.txt', mimeType: 'text/plain', buffer: Buffer.from('Fine.') },
    { name: 'bad.json', mimeType: 'application/json', buffer: Buffer.from('[{"text": }]') },
  ]);
  await expect(alert(page)).toContainText('Added 1 block. bad.json, line 1, column 11: Not valid JSON');
});

test('switching the asker changes what is sent', async ({ page }) => {
  await page.getByRole('button', { name: /^Asking as u-17/ }).click();
  await button(page, 'u-52 @ acme · s-9').click();
  await page.getByLabel('pay-bands').check();
  await expect(block(page, '직급별')).toHaveCount(0);
  await page.getByLabel('hr-only').check();
  await expect(block(page, '직급별')).toBeVisible();
  await page.keyboard.press('Escape');
  expect(await requestText(page)).toContain('육아휴직');
  expect(await requestText(page)).not.toContain('데이터 분석');
});

test('a case is made, renamed, duplicated and deleted while open, and comes back', async ({ page }) => {
  await page.getByTitle('Cases').click();
  await button(page, 'New case').click();
  await editor(page).fill('Hello?');
  await button(page, 'Untitled case').click();
  await button(page, 'Rename Untitled case').click();
  await page.keyboard.type('Greeting\n');
  await button(page, 'Duplicate Greeting').click();
  await expect(page.getByTitle('Cases')).toHaveText('Greeting (copy)');
  if (!(await cases(page).isVisible())) await page.getByTitle('Cases').click();
  await button(page, 'Rename Greeting').click();
  await page.keyboard.type('First\n');
  await button(page, 'Delete Greeting (copy)').click();
  await expect(page.getByTitle('Cases')).toHaveText('First');
  await page.keyboard.press('Escape');
  await page.getByTitle('Cases').click();
  await button(page, 'Bring it back').click();
  await cases(page)
    .getByRole('button', { name: /^Greeting \(copy\)/ })
    .click();
  await expect.poll(() => requestText(page)).toContain('Hello?');
});

test('an exported case brings its runs and its comments to another browser', async ({ page, model, browser, app }) => {
  model.replay(recording('vllm-thinking').exchanges);
  await button(page, 'Run').click();
  await expect(region(page, 'Run')).toContainText('finish: stop');
  await page.getByTitle('Cases').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download this case').click()]);
  const file = readFileSync(await download.path(), 'utf8');
  expect(file).toMatch(/^# An HR bot/);

  const other = await browser.newPage();
  await other.goto(app.url);
  await expect(totals(other)).toBeVisible();
  await drop(other, 'case.yaml', file);
  await expect(region(other, 'Answer')).toContainText('2026년 4월 1일');
  await expect(region(other, 'Run')).not.toContainText('has changed since');
  await drop(other, 'case.yaml', file.replace('status: done', 'status: fine'));
  await expect(alert(other)).toContainText('recorded_runs[0].result.status');
  await other.close();
});

test('in a long case, the request follows an edit once typing pauses', async ({ page }) => {
  const blocks = [{ id: 'long', kind: 'document', text: '7 '.repeat(20_000) }];
  const subject = { model: 'Qwen/Qwen3-4B-Instruct-2507', prompt: { layers: { persona: 'P' } }, question: 'Q', blocks };
  await drop(page, 'long.json', JSON.stringify(subject));
  await expect(totals(page)).toContainText('40,0');
  await page.getByRole('tab', { name: 'Request' }).click();
  const before = await page.getByTestId('digest').textContent();
  await region(page, 'Blocks')
    .getByRole('button', { name: /^Question/ })
    .click();
  await region(page, 'Selected block').getByRole('textbox').fill('Another?');
  await expect(page.getByTestId('digest')).not.toHaveText(before);
  await region(page, 'Selected block').getByRole('textbox').fill('Q');
  await expect(page.getByTestId('digest')).toHaveText(before);
});

test('typing that waits to be saved is written before the page may close', async ({ page, context }) => {
  await region(page, 'Blocks')
    .getByRole('button', { name: /^Question/ })
    .click();
  await region(page, 'Selected block').getByRole('textbox').click();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await page.keyboard.insertText('LAST WORDS');
  await expect(region(page, /^The prompt as tokens/)).toContainText('LAST');
  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();
  const other = await context.newPage();
  await other.goto(page.url());
  await page.clock.resume();
  await region(other, 'Blocks')
    .getByRole('button', { name: /^Question/ })
    .click();
  await expect(region(other, 'Selected block')).toContainText('LAST WORDS');
});

test('with full storage, leaving the page is questioned', async ({ page }) => {
  await page.evaluate(
    () =>
      (IDBObjectStore.prototype.put = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      }),
  );
  await button(page, 'Raise the cap to 663').click();
  await expect(alert(page)).toContainText('would not save');
  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
});
