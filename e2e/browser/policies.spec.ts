import { saying } from '../../lib/testing/model-server';
import {
  alert,
  block,
  button,
  editor,
  expect,
  openExample,
  openTab,
  region,
  requestText,
  test,
  totals,
} from './workbench';

const policy = (page, label) => region(page, 'Policies').getByLabel(label, { exact: true });

test('an overflow step is switched on, and what it removed is shown', async ({ page }) => {
  await openTab(page, 'Policies');
  await policy(page, 'Extract sentences').check();
  await expect(region(page, 'Findings')).toContainText('The expected fact is in the prompt');
  await openTab(page, 'Steps');
  const steps = region(page, 'When it overflows').last();
  await expect(steps).toContainText('Brought in 교육비 지원 규정 부칙');
  await expect(steps.locator('del').first()).toBeVisible();
  await expect(steps.locator('del', { hasText: '4월 1일' })).toHaveCount(0);
  await button(page, 'Use the prompt’s').click();
  await expect(totals(page)).toContainText('788 input');
});

test('each policy changes the request', async ({ page }) => {
  await openTab(page, 'Policies');
  for (const [label, choice, expected] of [
    ['Format', 'A template, with metadata', 'Effective: 2026-04-01'],
    ['Format', 'With ids and pages: 근거 1', '근거 1 [training-2026#2] document_id=training-2026'],
    ['Format', 'JSON', '{\\"n\\":1,\\"id\\":\\"training-2026#2\\"'],
    ['Goes in', 'A user message', '{"role":"user","content":"## 자료'],
    ['Position', 'Before the history', '\\n]"},{"role":"user","content":"데이터 분석'],
  ]) {
    await policy(page, label).selectOption(choice);
    await expect.poll(() => requestText(page)).toContain(expected);
  }
  await policy(page, 'Last turns').fill('1');
  await expect.poll(() => requestText(page)).not.toContain('데이터 분석');
  await policy(page, 'Output limit').selectOption('All that the input leaves');
  const input = Number((await totals(page).innerText()).split(' ')[0]);
  await expect.poll(() => requestText(page)).toContain(`"max_tokens":${4096 - input - 64}`);
  await policy(page, 'Last turns').fill('few');
  await expect(region(page, 'Sliding window')).toContainText('This must be a number');
});

test('dynamic allocation passes room on once a maximum is lifted', async ({ page }) => {
  await openTab(page, 'Policies');
  await policy(page, 'Allocation').selectOption('Dynamic, by priority');
  await page.getByRole('group', { name: 'Evidence' }).getByLabel('Maximum').fill('');
  await expect(totals(page)).toContainText('1,025 input');
});

test('a catalogue is narrowed, and a result’s encodings stand side by side', async ({ page }) => {
  await openExample(page, 'Cloud assistant');
  await expect(button(page, '25 not chosen for this question')).toBeVisible();
  await block(page, 'Question').click();
  await editor(page).fill('버킷을 삭제하고 싶어요');
  await expect(block(page, 'storage_delete_bucket')).toContainText('Kept');
  await expect(block(page, 'before-deleting')).toContainText('Kept');
  await openTab(page, 'Steps');
  await expect(region(page, 'Tool results')).toContainText('5 of its 24 rows are omitted');
  await page.getByRole('button', { name: /^Minified JSON/ }).click();
  await expect(region(page, 'Tool results')).not.toContainText('omitted');
});

test('the baseline and the shrinking window are drawn, and a row sets the window', async ({ page }) => {
  await openTab(page, 'What if');
  await expect(region(page, 'Beside everything stuffed in')).toContainText('The plan sends 289 fewer tokens');
  await expect(page.locator('.recharts-area')).toHaveCount(8);
  await page
    .getByRole('button', { name: /Loses Turn 1/ })
    .first()
    .click();
  await expect(block(page, 'Turn 1')).toContainText('Left out');
});

test('a summary goes stale with its source; a failed refresh is shown, and a good one is kept', async ({
  page,
  model,
}) => {
  await openExample(page, 'Long conversation');
  await expect(region(page, 'Findings')).toContainText('The expected fact was lost in shortening');
  await block(page, 'Turn 3').click();
  await editor(page).first().fill('Correction: the budget is $8,500.');
  await expect(region(page, 'Findings')).toContainText('Turn 3 has changed since');

  const run = region(page, 'Findings').getByRole('button', { name: 'Run helper steps on “main”' });
  model.replay(saying('The budget is', 'length'));
  await run.click();
  await expect(alert(page)).toContainText('Summariser failed. The summariser reached its output limit of 200 tokens');
  await expect(region(page, 'Findings')).toContainText('A summary is stale');

  model.replay(saying('The budget is $8,500.'));
  await run.click();
  await expect(block(page, 'Turn 3')).toContainText('Summarised');
  expect(model.received[0].body).toContain('the budget is $8,500');
  await expect(alert(page)).toHaveCount(0);
  await page.reload();
  await block(page, 'Summary of the earlier').click();
  await expect(region(page, 'Selected block')).toContainText('Made from Turn 1 to Turn 5');
  await expect(editor(page)).toHaveText('The budget is $8,500.');
});

test('thinking is chosen by the classifier, or by naming the task', async ({ page, model }) => {
  const thinking = page.getByRole('combobox', { name: 'Thinking' });
  await thinking.selectOption('by_task');
  model.replay(saying('{"choice": "factual"}'));
  await page.getByRole('button', { name: /^Run helper steps/ }).click();
  await expect(totals(page)).toContainText('512 output');
  await openTab(page, 'Policies');
  await policy(page, 'The question’s task').selectOption('math');
  await expect(totals(page)).toContainText('1,536 output');
});

test('citations link to their blocks, faulty ones are flagged, and the run has a cost', async ({ page, model }) => {
  model.replay(saying('**30만 원**입니다 [1]. 신청은 [자료 2], 시행일은 [training-2026#9], 그리고 [7].'));
  await button(page, 'Run').click();
  const answer = region(page, 'Answer');
  await expect(answer.getByRole('list', { name: 'Faulty citations' }).getByRole('listitem')).toHaveText([
    '[training-2026#9] cites 교육비 지원 규정 부칙, which was left out.',
    '[7] names nothing that the model was given.',
  ]);
  await answer.getByRole('button', { name: '자료 2' }).click();
  await expect(block(page, '교육비 신청 절차')).toHaveAttribute('aria-pressed', 'true');

  await expect(region(page, 'Run')).toContainText('A thousand such requests: 45,000 tokens');
  await button(page, 'Prices').click();
  for (const [label, rate] of [
    ['Input', '2'],
    ['Cached input', '0.5'],
    ['Output', '8'],
  ])
    await page.getByLabel(label, { exact: true }).fill(rate);
  await expect(region(page, 'Run')).toContainText(
    'Cost 0.000138 · 0 of 1 run has the expected facts · per success: not computable',
  );
});

test('in a JSON answer, a cited search expression is flagged', async ({ page, model }) => {
  await openExample(page, 'Grounded answer');
  model.replay(saying('{"sentences": [{"text": "씻는다.", "evidence_ids": ["lab_0977", "expr_2210"]}]}'));
  await button(page, 'Run').click();
  await expect(region(page, 'Answer')).toContainText('[expr_2210] may not be cited');
  await region(page, 'Answer').getByRole('button', { name: 'lab_0977' }).click();
  await expect(block(page, 'lab_0977')).toHaveAttribute('aria-pressed', 'true');
});
