import AxeBuilder from '@axe-core/playwright';
import { LOGS } from '../../lib/testing/logs';
import { recording, saying } from '../../lib/testing/model-server';
import { alert, block, button, drop, expect, open, paste, region, requestText, test, totals } from './workbench';

const CONTENT =
  '[1] The canteen opens at noon.\n\n[2] The door code is 7351. It changes in May.\n\nQuestion: What is the code?';
const request = {
  model: 'Qwen/Qwen3-8B',
  messages: [{ role: 'user', content: CONTENT }],
  max_tokens: 4,
  chat_template_kwargs: { enable_thinking: false },
};
const failure = {
  request,
  response: { choices: [{ message: { content: 'The door code is' }, finish_reason: 'length' }] },
};

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

test('from a pasted failure to its cause, a proven fix and the fixed re-run', async ({ page, model }) => {
  await open(page, failure);
  const findings = region(page, 'Findings');
  await expect(region(page, 'Run')).toContainText('The door code is');
  await page.getByLabel('Where did this fact go?').fill('7,351');
  await page.keyboard.press('Enter');
  await findings.getByRole('button', { name: 'The expected fact was sent, and not used' }).click();
  await expect(page.locator('.token[data-found]')).toContainText(['7', '3', '5', '1']);

  const [cut, whole] = [saying('The door code is', 'length'), saying('The door code is 7351.')];
  model.replay([cut, whole, recording('vllm-wrong-key').exchanges[0], whole, cut, whole]);
  await button(page, 'Preview: Raise the output limit to 1,024').click();
  await expect(page.getByRole('group', { name: 'The change' })).toContainText('+  "max_tokens": 1024');
  await button(page, 'Run before and after (6 calls)').click();
  await expect(region(page, 'After')).toContainText('3 of 3 passed');
  await expect(region(page, 'Before')).toContainText('0 of 2 passed, and 1 call failed');
  expect(model.received.map(({ body }) => JSON.parse(body).max_tokens)).toEqual([4, 1024, 4, 1024, 4, 1024]);
  await expectAccessible(page);

  await button(page, 'Apply').click();
  await button(page, 'Run').click();
  await expect(region(page, 'Answer')).toContainText('7351');
  await expect(findings).toContainText('The expected fact is in the prompt');
  await expect(findings).not.toContainText('cut off');
  await page.keyboard.press('Control+z');
  await expect(findings).toContainText('cut off');
});

test('a run of our own is diagnosed like a log', async ({ page, model }) => {
  await open(page, request);
  model.replay(saying('It is 7351 [5].'));
  await button(page, 'Run').click();
  await expect(region(page, 'Findings')).toContainText('[5]');
});

test('a window that is not known is asked for', async ({ page }) => {
  await open(page, { ...request, model: 'Qwen/Qwen3-4B' });
  await expect(region(page, 'Findings')).toContainText('overflows any window below');
  await page.getByLabel('The server’s max_model_len').fill('20');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Window assumed')).toBeHidden();
  await expect(totals(page)).toContainText('of 20');
});

test('a file of many calls is a list that sorts and filters; a bad line is reported', async ({ page }) => {
  const lines = [LOGS.LiteLLM[0], failure, LOGS.Langfuse[0]].map((log) => JSON.stringify(log));
  await drop(page, 'calls.jsonl', ['{"cut', ...lines].join('\r\n'));
  await expect(page.getByText('3 calls, and 1 that could not be read')).toBeVisible();
  await expect(page.getByText(/^line 1, .*Not valid JSON/)).toBeVisible();
  await expect(page.getByRole('figure')).toContainText('Evidence');
  await button(page, 'Findings').click();
  await page.getByTestId('call').first().click();
  await expect(region(page, 'Findings')).toContainText('The answer was cut off');
  await expectAccessible(page);
  await page.getByLabel('Show calls with').selectOption('answer_truncated');
  await expect(page.getByTestId('call')).toHaveCount(1);
  await paste(page, JSON.stringify(request));
  await expect(page.getByRole('tab', { name: 'Calls' })).toBeHidden();
});

test('the split is corrected without changing the request, and then re-planned', async ({ page }) => {
  await open(page, request);
  const before = await requestText(page);
  await block(page, '\\[2\\]').click();
  await page.getByRole('radio', { name: 'Split and layer' }).click();
  await button(page, 'It changes in May.').click();
  await expect(region(page, 'Selected block')).toContainText('user 1, part 3');
  await page.getByLabel('Layer', { exact: true }).selectOption('rules');
  await expect(region(page, 'Blocks')).toContainText('Rules');
  await expectAccessible(page);
  expect(await requestText(page)).toBe(before);

  await button(page, 'Re-plan…').click();
  await button(page, 'Re-plan').click();
  await expect(page.getByTitle('Cases')).toContainText('re-planned');
  const [system, asked] = JSON.parse(await requestText(page)).messages;
  expect(system.content).toMatch(
    /^It changes in May\.\s+\[1\] The canteen opens at noon\.\s+\[2\] The door code is 7351\.$/,
  );
  expect(asked.content).toBe('Question: What is the code?');
});

test('blocks are ranked by their effect on the answer, in the number of calls that was announced', async ({
  page,
  model,
}) => {
  const [recorded] = recording('vllm-scores').exchanges;
  // The test's own scores in the recorded shape: two tokens of prompt, and then the answer's.
  const scoring = (...logprobs) => {
    const body = JSON.parse(recorded.body);
    body.choices[0].prompt_logprobs = [null, ...logprobs.map((logprob) => ({ 1: { logprob } }))];
    return { ...recorded, body: JSON.stringify(body) };
  };
  await open(page, failure);
  model.replay([scoring(-7), scoring(-7, -1, -1), scoring(-1, -0.5), scoring(-3, -8)]);
  await button(page, 'Which block caused it?').click();
  await button(page, 'Score (4 calls)').click();
  await expect(page.getByRole('row')).toHaveText([/Block/, '[2]+9.0', '[1]-0.5']);
  const prompts = model.received.map(({ body }) => JSON.parse(body).prompt);
  expect(prompts.map((prompt) => [prompt.includes('noon'), prompt.includes('7351')].join())).toEqual([
    'true,true',
    'true,true',
    'false,true',
    'true,false',
  ]);
  await expectAccessible(page);
});

test('cancelling a proof or a scoring hangs up on the server, and makes no further call', async ({ page, model }) => {
  await open(page, failure);
  model.replay(saying('The door'), { holdAfter: 1 });
  await button(page, 'Preview: Raise the output limit to 1,024').click();
  await button(page, 'Run before and after (6 calls)').click();
  await expect.poll(() => model.received.length).toBe(1);
  await button(page, 'Cancel (0 of 6)').click();
  await expect(button(page, 'Run before and after (6 calls)')).toBeVisible();
  await expect.poll(() => model.received.map(({ wasCancelled }) => wasCancelled)).toEqual([true]);
  await page.keyboard.press('Escape');

  model.replay(saying('The door'), { holdAfter: 1 });
  await button(page, 'Which block caused it?').click();
  await button(page, 'Score (4 calls)').click();
  await expect.poll(() => model.received.length).toBe(1);
  await button(page, 'Cancel (0 of 2)').click();
  await expect(button(page, 'Score (4 calls)')).toBeVisible();
  await expect.poll(() => model.received.map(({ wasCancelled }) => wasCancelled)).toEqual([true]);
  await expect(alert(page)).toBeHidden();
});
