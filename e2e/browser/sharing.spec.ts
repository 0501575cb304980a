import { readFileSync } from 'node:fs';
import { saying } from '../../lib/testing/model-server';
import { alert, button, drop, expect, open, region, requestText, seriousViolations, test, totals } from './workbench';

const HOSTILE = '<img src=x onerror="document.title=1"><script>document.title=1</script>';

async function linkOf(page) {
  await button(page, 'Share').click();
  return page.getByLabel('Link', { exact: true }).inputValue();
}

async function inCleanBrowser(browser, link, options) {
  const page = await (await browser.newContext(options)).newPage();
  await page.goto(link);
  await expect(totals(page)).toBeVisible();
  return page;
}

test('a link gives the same request in a clean browser, holds no denied block, and runs nothing', async ({
  page,
  browser,
  model,
}) => {
  await page.getByLabel('Thinking', { exact: true }).selectOption('Off');
  await expect(totals(page)).toContainText('792 input');
  const request = await requestText(page);
  const link = await linkOf(page);
  await expect(page.getByRole('dialog')).toContainText('Evidence: 5 blocks');
  expect(await seriousViolations(page)).toEqual([]);
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download as a file').click()]);
  expect(readFileSync(await file.path(), 'utf8')).not.toMatch(/pay-bands|연봉|u-52|other-turn/);

  model.replay(saying('No.'));
  const other = await inCleanBrowser(browser, link);
  expect([await requestText(other), other.url().includes('#'), model.received]).toEqual([request, false, []]);
  await expect(other.getByLabel('Prompt', { exact: true })).toHaveValue('hr-assistant@1.1');

  const phone = await inCleanBrowser(browser, link, { viewport: { width: 390, height: 800 } });
  expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('a link opens beside the open case, and a damaged one changes nothing', async ({ page }) => {
  const link = await linkOf(page);
  await page.keyboard.press('Escape');
  await open(page, { model: 'Qwen3-8B', messages: [{ role: 'user', content: 'Mine.' }] });
  await page.goto(link.slice(0, -30));
  await expect(alert(page)).toContainText('cut short');
  await page.getByRole('textbox', { name: 'Request or case' }).fill(link);
  await button(page, 'Open').click();
  await expect(totals(page)).toContainText('788 input');
  await page.getByTitle('Cases').click();
  await expect(page.getByRole('button', { name: /^Pasted request/ })).toBeVisible();
});

test('personal data is masked unless the user says otherwise, and hostile text stays text', async ({
  page,
  browser,
}) => {
  const blocks = [
    { id: HOSTILE, kind: 'document', title: HOSTILE, source: HOSTILE, text: `${HOSTILE} kim@example.com` },
  ];
  await drop(
    page,
    'case.json',
    JSON.stringify({
      title: HOSTILE,
      model: 'Qwen3-8B',
      prompt: { layers: { persona: `{v}${HOSTILE}` } },
      variables: { v: HOSTILE },
      question: HOSTILE,
      expect: { facts: [HOSTILE] },
      blocks,
    }),
  );
  await expect(page.getByTitle('Cases')).toContainText('<img');
  const other = await inCleanBrowser(browser, await linkOf(page));
  await expect(page.getByRole('dialog')).toContainText('EMAIL_1 ← kim@example.com');
  expect(await requestText(other)).toMatch(/<script>.*EMAIL_1/);
  for (const name of ['Tokens', 'Decisions', 'Budget', 'What if', 'YAML'])
    await other.getByRole('tab', { name }).click();
  await expect(region(other, 'Blocks')).toContainText('<img src=x');
  expect([await other.locator('img').count(), await other.title()]).toEqual([0, 'Context Inspector']);
});

test('a case too large for a link becomes a file', async ({ page }) => {
  const content = Array.from({ length: 8000 }, (_, n) => Math.sin(n).toString(36).slice(3)).join(' ');
  await open(page, { model: 'Qwen3-8B', messages: [{ role: 'user', content }] });
  await button(page, 'Share').click();
  await expect(page.getByRole('dialog')).toContainText('too large for a link');
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download as a file').click()]);
  expect(readFileSync(await file.path(), 'utf8')).toContain(content.split(' ').at(-1));
});
