import { cpSync, readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { parse } from 'yaml';
import { words } from '../../lib/testing/blocks';
import { saying } from '../../lib/testing/model-server';
import { startApp } from '../../lib/testing/processes';
import { alert, button, expect, open, region, test } from './workbench';

const summary = (page) => region(page, 'What changes from A to B');
const goToCompare = (page) => page.getByRole('link', { name: 'Compare' }).click();

test('longer rules push out the needed evidence, and the summary says so', async ({ page }) => {
  await open(page, {
    model: 'Qwen/Qwen3-8B',
    window: 220,
    prompt: { layers: { persona: 'Help.', rules: 'Be brief.' }, budget: { response_reserve: 50 } },
    question: 'How long is leave?',
    expect: { facts: ['15 days'] },
    blocks: [{ id: 'leave', title: 'Leave policy', kind: 'document', text: `Leave is 15 days. ${words(60)}` }],
  });
  await goToCompare(page);
  await expect(summary(page)).toContainText('The model sees the same');
  await page.getByLabel('Rules of B').fill(`Be kind to {team}. ${words(100)}`);
  await expect(alert(page)).toContainText('team');
  await page.getByLabel('Value of team').fill('HR');
  await button(page, 'Set').click();
  await expect(summary(page)).toContainText('Under B, the model no longer sees the expected “15 days”.');
  await expect(summary(page)).toContainText('B pushes out Leave policy.');
  await expect(region(page, 'The words that changed').locator('del')).toHaveText(['brief.']);
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);

  await page.reload();
  await expect(summary(page)).toContainText('Regression');
});

test('two versions run side by side, and the runs name them and stay with the case', async ({ page, model }) => {
  await goToCompare(page);
  await page.getByLabel('Version of A').selectOption('hr-assistant@1.0');
  await expect(summary(page)).toContainText('B turns thinking on.');
  model.replay(saying('An answer.'));
  await button(page, 'Run both').click();
  for (const [side, version] of [
    ['A', '1.0'],
    ['B', '1.1'],
  ])
    await expect(page.getByRole('group', { name: `Answer of ${side}` })).toContainText(
      new RegExp(`An answer[^]*hr-assistant@${version} · prompt [0-9a-f]{12}`),
    );
  expect(model.received.map(({ body }) => JSON.parse(body).max_tokens).sort((a, b) => a - b)).toEqual([512, 1536]);
  await button(page, 'Report…').click();
  const [report] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'HTML' }).click(),
  ]);
  expect(readFileSync(await report.path(), 'utf8')).toMatch(
    /A: hr-assistant@1\.0 \([^]*B: An answer\.[^]*no longer sees/,
  );
  await page.getByRole('link', { name: 'Workbench' }).click();
  await expect(page.getByLabel('Which run').locator('option')).toContainText([/^2 · /, /^1 · /]);
});

test('a draft of an old version is saved as one past the newest', async ({ page }) => {
  await goToCompare(page);
  await page.getByLabel('Version of B').selectOption('hr-assistant@1.0');
  await page.getByLabel('Rules of B').fill('답은 짧게: "한 줄".');
  await button(page, 'Save as 1.2…').click();
  await page.getByLabel('What changed, for the changelog').fill('Shorter.');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download v1.2.yaml').click()]);
  expect(parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({
    meta: { version: '1.2', changelog: ['1.2: Shorter.', '1.0: A persona and one rule.'] },
    budget: { rag_max: 1024 },
    layers: { rules: '답은 짧게: "한 줄".' },
  });
});

test('a server that allows it saves the draft, and the side becomes that version', async ({ page }, info) => {
  const folder = info.outputPath('prompts');
  cpSync('prompts', folder, { recursive: true });
  const app = await startApp({}, ['--prompts', folder, '--write-prompts']);
  try {
    await page.goto(`${app.url}/compare`);
    await page.getByLabel('Rules of B').fill('Be brief.');
    await button(page, 'Save as 1.2…').click();
    await page.getByLabel('What changed, for the changelog').fill('Shorter.');
    await button(page, 'Save to the prompts folder').click();
    await expect(page.getByLabel('Version of B')).toHaveValue('hr-assistant@1.2');
    await expect(region(page, 'Prompt B')).toContainText('hr-assistant@1.2');
    await expect(alert(page)).toHaveCount(0);
    expect(parse(readFileSync(`${folder}/hr-assistant/v1.2.yaml`, 'utf8')).layers.rules).toBe('Be brief.');
  } finally {
    await app.stop();
  }
});

test('two plain texts, one of them dropped, and sides that differ in model, window and cost', async ({ page }) => {
  await goToCompare(page);
  for (const side of ['A', 'B']) await page.getByLabel(`Version of ${side}`).selectOption('Plain text');
  await page.getByLabel('Persona of A').fill('You help {{company_name}}.');
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['\ufeffYou help {{company_name}}.\r\nBe kind.'], 'b.txt'));
    return transfer;
  });
  await page.getByLabel('Persona of B').dispatchEvent('drop', { dataTransfer });
  await expect(region(page, 'The words that changed').locator('ins')).toHaveText(['Be kind.']);
  await page.getByLabel('Model of B').selectOption('Qwen/Qwen3-4B');
  await page.getByLabel('Window of B').fill('8K');
  await expect(summary(page)).toContainText('from Qwen3-14B to Qwen3-4B.The window goes from 4,096 to 8,192 tokens.');
  await expect(summary(page)).toContainText('A thousand requests take 3,000 more input tokens.');
  await button(page, 'Prices').click();
  for (const name of ['Input', 'Cached input', 'Output']) await page.getByLabel(name, { exact: true }).fill('2');
  await expect(summary(page)).toContainText(/a thousand requests goes from [\d.]+ to [\d.]+ in cost/);
});

test('two imported requests are compared as they were sent', async ({ page }) => {
  const request = (rule, ...passages) => ({
    model: 'Qwen/Qwen3-8B',
    messages: [
      { role: 'system', content: `${rule}\n\n${passages.map((text, index) => `[${index + 1}] ${text}`).join('\n\n')}` },
      { role: 'user', content: 'How long is leave?' },
    ],
  });
  await open(page, request('Be brief.', 'Leave is 15 days.', 'Pay is monthly.'));
  await expect(region(page, 'Blocks')).toContainText('Leave is 15 days.');
  await open(page, request('Be kind.', 'Pay is monthly.', 'The gym is free.'));
  await expect(region(page, 'Blocks')).toContainText('The gym is free.');
  await goToCompare(page);
  await page.getByLabel('Case of A').selectOption({ index: 1 });
  await expect(summary(page)).toContainText('B pushes out “Leave is 15 days.”.B brings in “The gym is free.”.');
  await expect(region(page, 'The words that changed').locator('del')).toHaveText(['brief.']);
});
