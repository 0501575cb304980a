import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { words } from '../../lib/testing/blocks';
import { saying } from '../../lib/testing/model-server';
import { alert, button, drop, expect, open, paste, region, seriousViolations, test, totals } from './workbench';

const summary = (page) => region(page, 'What changes from A to B');
const rows = (page) => region(page, 'Cases').getByRole('button');
const sheet = (count) =>
  [
    'question;contains;evidence',
    ...Array.from(
      { length: count },
      (_, n) => `Question ${n}?;15 days;Leave ${n} is 15 days. ${words(n % 2 ? 60 : 1)}`,
    ),
  ].join('\r\n');

async function startSet(page, text) {
  await open(page, {
    model: 'Qwen/Qwen3-8B',
    window: 220,
    prompt: { layers: { persona: 'Help.', rules: 'Be brief.' }, budget: { response_reserve: 50 } },
    question: '',
  });
  await page.getByRole('link', { name: 'Compare' }).click();
  await page.getByRole('radio', { name: 'Golden set' }).click();
  await expect(button(page, 'Try an example')).toBeVisible();
  await drop(page, 'leave.csv', text);
}

async function downloaded(page, name) {
  await button(page, 'Report…').click();
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
  return download;
}

test('longer rules push out the needed evidence, the summary says so, and the report opens offline', async ({
  page,
  browser,
}, info) => {
  await startSet(page, sheet(2));
  await expect(summary(page)).toContainText('2 cases, no regressions.');
  await page.getByLabel('Rules of B').fill(`For {team}. ${words(100)}`);
  await page.getByLabel('Value of team').fill('HR');
  await button(page, 'Set').click();
  await expect(summary(page)).toContainText('2 cases, 1 regression.Under B, 1 case loses an expected fact');
  await expect(rows(page).first()).toContainText(/Regression.*Question 1\?.*no longer sees the expected “15 days”/);
  expect(await seriousViolations(page)).toEqual([]);

  const file = info.outputPath('report.html');
  await (await downloaded(page, 'HTML')).saveAs(file);
  const offline = await (await browser.newContext({ offline: true })).newPage();
  const requests = [];
  offline.on('request', (request) => requests.push(request.url()));
  await offline.goto(pathToFileURL(file).href);
  await expect(offline.locator('aside')).toContainText('compliance review');
  await expect(offline.locator('tr.regression')).toContainText('no longer sees the expected “15 days”');
  expect([requests.length, await seriousViolations(offline)]).toEqual([1, []]);
});

test('200 cases are planned under two versions while the page goes on taking keys', async ({ page }) => {
  await startSet(page, sheet(200));
  await page.getByLabel('Rules of B').fill(words(100));
  await page.getByLabel('Rules of B').pressSequentially(' Typed meanwhile.');
  await expect(page.getByLabel('Rules of B')).toHaveValue(/ Typed meanwhile\.$/);
  await expect(summary(page)).toContainText('200 cases, 100 regressions.');
  expect(await rows(page).count()).toBeLessThan(50);
});

test('a run is cancelled, resumed after the tab is reloaded, marked, and opened in the workbench', async ({
  page,
  model,
}) => {
  await startSet(page, sheet(3));
  await page.getByLabel('Rules of B').fill('Be very brief.');
  await expect(summary(page)).toContainText('a draft');
  await page.getByLabel('Calls at once').selectOption('2');
  model.replay(saying('No idea.'), { holdAfter: 1 });
  await button(page, 'Run both (6 calls)').click();
  await expect(summary(page)).toContainText('0 of 6 calls');
  await expect.poll(() => model.received.length).toBe(2);
  await button(page, 'Cancel').click();
  await expect.poll(() => model.received.map(({ wasCancelled }) => wasCancelled)).toEqual([true, true]);

  await page.getByLabel('Calls at once').selectOption('1');
  model.replay([saying('It is 15 days.'), saying('No idea.'), saying('It is 15 days.')], { paceMs: 300 });
  await button(page, 'Run both (6 calls)').click();
  await expect(summary(page)).toContainText('2 of 6 calls', { timeout: 15_000 });
  await page.reload();
  model.replay(saying('It is 15 days.'));
  await page.getByRole('button', { name: /^Resume \([34] calls\)$/ }).click();
  await expect(button(page, 'Run again (6 calls)')).toBeVisible();
  await expect(summary(page)).toContainText('B is worse on 1 and better on 0. That could be chance (p = 1).');
  await expect(page.getByRole('row', { name: /^Passed/ })).toContainText('3 of 3 (100%)2 of 3 (67%)');

  await rows(page).first().click();
  await expect(region(page, 'Answer of B')).toContainText(/It lacks “15 days”.*No idea/);
  await button(page, 'B is worse').click();
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Open B in the workbench').click();
  await expect(totals(page)).toBeVisible();
  await expect(region(page, 'Answer')).toContainText('No idea.');
  await page.goto(new URL('/compare', page.url()).href);
  await expect(summary(page)).toContainText('B is better on 0, the same on 0 and worse on 1');
  expect(readFileSync(await (await downloaded(page, 'CSV')).path(), 'utf8')).toMatch(
    /\nregression,,Question 0\?,.*,worse,/,
  );
});

test('thinking off and on is shown by task, for pasted cells with a saved base', async ({ page, model }) => {
  await startSet(page, 'question,contains\n"broken');
  await expect(alert(page)).toContainText('leave.csv, line 2');
  await paste(page, 'Task\tQuestion\tContains\tBase\nmath\tOne?\t15\tPasted request\ngreeting\tHi\t\t');
  await page.getByRole('radio', { name: 'Thinking off and on' }).click();
  await expect(summary(page)).toContainText(/thinking off.*thinking on/);
  model.replay(saying('15'));
  await button(page, 'Run both (4 calls)').click();
  await expect(page.getByRole('table', { name: 'By task' }).getByRole('rowheader')).toHaveText(['math', 'greeting']);
  expect(model.received.map(({ body }) => JSON.parse(body).chat_template_kwargs.enable_thinking).sort()).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test('the example draws on its documents, a saved case joins it, and a deleted set comes back', async ({ page }) => {
  await page.getByRole('link', { name: 'Compare' }).click();
  await page.getByRole('radio', { name: 'Golden set' }).click();
  await button(page, 'Try an example').click();
  await expect(summary(page)).toContainText('8 cases, 1 regression.');
  await expect(summary(page)).toContainText('For 8 questions, the evidence was drawn by local ranking');
  await button(page, 'Add saved cases…').click();
  await button(page, 'Add 1 case').click();
  await expect(rows(page).filter({ hasText: '그건 언제부터인가요?' })).toContainText('Regression');
  await page.getByRole('button', { name: /^Delete/ }).click();
  await page.getByRole('status').getByRole('button').click();
  await expect(summary(page)).toContainText('9 cases');
});
