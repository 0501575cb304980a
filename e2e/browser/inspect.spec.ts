import AxeBuilder from '@axe-core/playwright';
import {
  alert,
  block,
  button,
  drop,
  editor,
  expect,
  open,
  openExample,
  openTab,
  paste,
  region,
  test,
  totals,
} from './workbench';

const EXAMPLE_TOTALS = '788 input + 1,536 output + 64 margin = 2,388 of 4,096';
const request = (content, fields) => ({ model: 'Qwen/Qwen3-8B', messages: [{ role: 'user', content }], ...fields });

test('the example shows what was left out and why, and the fix can be undone', async ({ page }) => {
  await expect(totals(page)).toHaveText(EXAMPLE_TOTALS);
  await expect(block(page, '교육비 지원 규정 부칙')).toContainText(
    'Left out237Needs 237 tokens; 176 were left in Evidence.',
  );
  await expect(page.locator('mark')).toHaveText('2026년 4월 1일부터');
  await button(page, 'Raise the cap to 663').click();
  await expect(block(page, '교육비 지원 규정 부칙')).toContainText('Kept');
  await expect(region(page, 'Findings')).toContainText('The expected fact is in the prompt');
  await page.keyboard.press('Control+z');
  await expect(totals(page)).toHaveText(EXAMPLE_TOTALS);
});

test('the first screen loads neither the editor nor the charts', async ({ page }) => {
  const scripts = await page.evaluate(() => {
    const urls = performance.getEntriesByType('resource').flatMap(({ name }) => (name.endsWith('.js') ? name : []));
    return Promise.all(urls.map(async (url) => (await fetch(url)).text()));
  });
  expect(scripts.length).toBeGreaterThan(2);
  expect(scripts.filter((script) => /recharts-wrapper|cm-announced|onnxruntime/.test(script))).toHaveLength(0);
});

test('denied blocks are named only when asked for', async ({ page }) => {
  await expect(page.locator('body')).not.toContainText(/연봉|육아휴직|other-turn/);
  await button(page, 'Show denied blocks').click();
  await expect(region(page, 'Blocks')).toContainText('직급별 연봉 구간Needs a scope that the asker lacks.');
});

test('a character of two tokens is shown whole, with its bytes, ids and source', async ({ page }) => {
  await page.locator('.token[data-split]', { hasText: '팀' }).first().hover();
  await expect(page.getByRole('tooltip')).toContainText(
    /·팀2 tokens.*1076420 ED.*398348C 80Evidence교육비 지원 규정 제2조/,
  );
  await page.getByRole('radio', { name: 'Ids' }).click();
  await expect(page.locator('.token[data-marker]').first()).toHaveText('151644');
});

test('one selection is shown everywhere, by pointer or by keyboard', async ({ page }) => {
  await block(page, 'Turn 2').click();
  await expect(page.locator('[data-selected]').first()).toBeInViewport();
  await expect(page.getByRole('button', { name: 'History 74' }).first()).toHaveAttribute('aria-pressed', 'true');
  await openTab(page, 'Decisions');
  await expect(page.getByRole('tabpanel', { name: 'Decisions' }).getByRole('button', { pressed: true })).toContainText(
    'Turn 2KeptIt fits.',
  );

  await page.keyboard.press('Escape');
  await openTab(page, 'Tokens');
  await page.getByRole('region', { name: /^The prompt as tokens/ }).focus();
  for (const key of ['ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  await expect(block(page, 'Persona')).toHaveAttribute('aria-pressed', 'true');
});

test('typing, through an IME too, recounts at once', async ({ page, context }) => {
  await block(page, 'Question').click();
  await editor(page).click();
  await page.keyboard.press('End');
  const keyboard = await context.newCDPSession(page);
  for (const text of ['ㅇ', '와', '왜'])
    await keyboard.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
  await keyboard.send('Input.insertText', { text: '왜' });
  await page.keyboard.type(' /no_think');
  await expect(editor(page)).toHaveText('그건 언제부터인가요?왜 /no_think');
  await expect(totals(page)).toContainText('+ 512 output');
  await page.keyboard.press('Control+z');
  await expect(editor(page)).not.toContainText('/no_think');
});

test('a placeholder with no value keeps the last plan and asks for one', async ({ page }) => {
  await block(page, 'Rules').click();
  await editor(page).fill('Sign as {team}.');
  await expect(alert(page)).toContainText('Line 1 of rules uses {team}');
  await expect(button(page, 'Run')).toBeDisabled();
  await page.getByLabel('Value of team').fill('HR');
  await button(page, 'Set').click();
  await expect(page.locator('[data-selected]')).toContainText('Sign·as·HR.');
});

test('caps, window, model, prompt and thinking all carry through', async ({ page }) => {
  await openTab(page, 'Budget');
  await expect(page.getByRole('figure').first()).toContainText('426 / 512');
  await expect(page.getByRole('figure').last()).toContainText(/0\.22.*0\.74/);
  await page.getByRole('textbox', { name: 'History cap' }).fill('30');
  await expect(block(page, 'Turn 1')).toContainText('Needs 53 tokens; 9 were left in History.');
  await page.getByRole('slider', { name: 'Margin' }).press('Home');
  await page.getByRole('combobox', { name: 'Thinking' }).selectOption('Off');
  await expect(totals(page)).toHaveText('729 input + 512 output = 1,241 of 4,096');

  await page.getByRole('button', { name: /^Window/ }).click();
  await button(page, '131,072 (YaRN)').click();
  await expect(totals(page)).toContainText('of 131,072');
  await page.getByRole('textbox', { name: 'Window in tokens' }).fill('600');
  await page.keyboard.press('Escape');
  await expect(page.getByText('18 over')).toBeVisible();
  await expect(button(page, 'Run')).toBeDisabled();
  await button(page, 'Raise the window to 618').click();
  await expect(region(page, 'Findings')).toContainText('A required block was left out');

  await page.getByRole('combobox', { name: 'Prompt' }).selectOption('hr-assistant 1.0');
  await expect(block(page, 'Evidence')).toContainText('/ 1,024');
  await page.getByRole('combobox', { name: 'Model' }).selectOption('Qwen3-4B-Thinking-2507');
  await expect(totals(page)).toContainText('1,536 output');
});

test('KV memory follows the GPU and the tensor-parallel size', async ({ page }) => {
  await page.getByRole('button', { name: /^KV cache 0.36 GiB a request · about 27–37 at once on 1 × L40S/ }).click();
  await page.getByRole('combobox', { name: 'GPU' }).selectOption('L4');
  await expect(page.getByRole('button', { name: /the model does not fit on 1 × L4/ })).toBeVisible();
  await page.getByRole('combobox', { name: 'Tensor parallel' }).selectOption('2 GPUs');
  await expect(page.getByRole('row', { name: /^One token/ })).toContainText('81,920 B');
});

test('an imported request can be edited, and is copied as it is sent', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await drop(
    page,
    'call.json',
    '\ufeff{"model": "qwen3-8b", "top_p": 1.0,\r\n"messages": [{"role": "user", "content": "Hi"}]}',
  );
  await expect(totals(page)).toHaveText('9 input of 40,960');
  await block(page, 'user 1').click();
  await editor(page).fill('Hi "you"');
  await expect(totals(page)).toContainText('12 input');
  await openTab(page, 'Request');
  await button(page, 'Copy JSON').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^\{"model": "qwen3-8b", "top_p": 1\.0,\s+"messages": \[\{"role": "user", "content": "Hi \\"you\\""\}\], "stream": true/,
  );
});

for (const [what, give, message] of [
  [
    'malformed JSON',
    (page) => paste(page, '{\n"messages": [1 2]}'),
    'line 2, column 16: Not valid JSON: a comma is missing before 2.',
  ],
  [
    'malformed YAML',
    (page) => drop(page, 'case.yaml', 'question: a\nblocks:\n\t- x'),
    'case.yaml, line 3, column 1: Not valid YAML: it is indented with a tab',
  ],
  ['a picture', (page) => drop(page, 'photo.png', [0x89, 0x50, 0x4e, 0x47]), 'photo.png: This is not UTF-8 text.'],
]) {
  test(`${what} gives its place and cause, and leaves the open case as it was`, async ({ page }) => {
    await give(page);
    await expect(alert(page)).toContainText(message);
    await page.keyboard.press('Escape');
    await expect(totals(page)).toHaveText(EXAMPLE_TOTALS);
  });
}

test('a request for an alias opens at once, counted with the chosen model and labelled so', async ({ page }) => {
  await paste(page, JSON.stringify(request('Hi', { model: 'hr-bot' })));
  await expect(totals(page)).toHaveText('9 input of 40,960');
  await expect(page.getByText('Estimate', { exact: true })).toBeVisible();
});

for (const [shape, separator] of [
  ['many lines', '\n'],
  ['one line', ' '],
]) {
  test(`128K tokens in ${shape} are windowed, and the end can be reached`, async ({ page }) => {
    await open(
      page,
      request(
        `${Array.from({ length: 7700 }, (_, index) => `제${index}조 교육비는 분기마다 정산한다.`).join(separator)} NEEDLE`,
      ),
    );
    expect(Number((await totals(page).innerText()).split(' ')[0].replace(',', ''))).toBeGreaterThan(128_000);
    await expect(page.getByText(/ over$/)).toBeVisible();
    await page.getByLabel('Find in the prompt').fill('needle');
    await expect(page.locator('[data-found]').first()).toBeInViewport();
    expect(await page.locator('.token').count()).toBeLessThan(2500);
  });
}

for (const colorScheme of ['light', 'dark']) {
  test(`no tab has a serious accessibility fault, ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await openExample(page, 'Long conversation');
    await block(page, 'The Old Mill').click();
    await expect(editor(page)).toBeVisible();
    for (const tab of [
      'Tokens',
      'Decisions',
      'Steps',
      'Budget',
      'What if',
      'KV cache',
      'Request',
      'YAML',
      'Policies',
    ]) {
      await openTab(page, tab);
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(
        serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${tab}: ${id}: ${html.slice(0, 160)}`)),
      ).toEqual([]);
    }
  });
}
