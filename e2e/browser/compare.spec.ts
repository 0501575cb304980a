import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { parse } from 'yaml';
import { words } from '../../lib/testing/blocks';
import { saying } from '../../lib/testing/model-server';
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
      new RegExp(`An answer[^]*hr-assistant@${version} · file [0-9a-f]{12}`),
    );
  expect(model.received.map(({ body }) => JSON.parse(body).max_tokens).sort((a, b) => a - b)).toEqual([512, 1536]);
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
