import { readFileSync } from 'node:fs';
import { button, expect, region, seriousViolations, test, totals } from './workbench';

const ko = JSON.parse(readFileSync('messages/ko.json', 'utf8'));

/** 한글, as an input method builds it: each syllable changes under the caret before it is committed. */
async function typeHangul(page) {
  const session = await page.context().newCDPSession(page);
  for (const stages of ['ㅎ하한', 'ㄱ그글']) {
    for (const text of stages) {
      await session.send('Input.imeSetComposition', { text, selectionStart: 1, selectionEnd: 1 });
      // Long enough for the case to be planned again between keys.
      await page.waitForTimeout(120);
    }
    await session.send('Input.insertText', { text: stages.at(-1) });
  }
}

async function takesHangul(field) {
  await field.click();
  await field.press('Control+End');
  await typeHangul(field.page());
  await expect
    .poll(() => field.evaluate((element) => element.value ?? element.textContent))
    .toMatch(/(?<![ㅎ하한ㄱ그글])한글$/);
}

test('Hangul can be typed through an input method in every kind of editor', async ({ page }) => {
  await region(page, 'Blocks')
    .getByRole('button', { name: /^Question/ })
    .click();
  await takesHangul(region(page, 'Selected block').getByRole('textbox'));
  await region(page, 'Blocks')
    .getByRole('button', { name: /^교육비 신청 절차/ })
    .click();
  await page.getByRole('radio', { name: 'Fields' }).click();
  await takesHangul(page.getByLabel('Title', { exact: true }));
  await takesHangul(page.getByPlaceholder('Where did this fact go?'));
  await takesHangul(page.getByPlaceholder('Find…'));
  await page.getByPlaceholder('Find…').fill('');
  await page.getByPlaceholder('Find…').blur();
  await page.getByRole('tab', { name: 'YAML' }).click();
  const yaml = page.getByRole('tabpanel', { name: 'YAML' }).getByRole('textbox');
  await yaml.click();
  await yaml.press('Control+End');
  await page.keyboard.type('# ');
  await takesHangul(yaml);
  await page.getByRole('link', { name: 'Compare' }).click();
  await takesHangul(page.getByLabel('Rules of B'));
});

test.describe('a Korean browser', () => {
  test.use({ locale: 'ko-KR' });

  test('gets Korean, findings and reports included, until the user switches', async ({ page }) => {
    await expect(page.locator('html')).toHaveAttribute('lang', 'ko');
    await expect(region(page, ko.findings.title)).toContainText(ko.notices.fact_left_out.title);
    await page.getByRole('link', { name: ko.pages.compare }).click();
    await button(page, ko.golden.report).click();
    const [report] = await Promise.all([page.waitForEvent('download'), button(page, ko.golden.formats.html).click()]);
    expect(readFileSync(await report.path(), 'utf8')).toContain(ko.golden.totals.input);

    await button(page, 'English').click();
    await expect(button(page, 'Report…')).toBeVisible();
    await page.goto(new URL(page.url()).origin);
    await expect(totals(page)).toContainText('788 input');
  });

  for (const colorScheme of ['light', 'dark'])
    test(`finds no serious violation, and nothing wider than 1024 px, on any page in ${colorScheme}`, async ({
      page,
      app,
    }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width: 1024, height: 768 });
      for (const [path, landmark] of [
        ['', ko.findings.title],
        ['compare', ko.compare.summary],
        ['capacity', ko.capacity.setup.title],
        ['workshop', ko.workshop.lesson],
      ]) {
        await page.goto(`${app.url}/${path}`);
        await expect(region(page, landmark)).toBeVisible();
        expect([
          path,
          await seriousViolations(page),
          await page.evaluate(() => document.documentElement.scrollWidth),
        ]).toEqual([path, [], 1024]);
      }
      await page.keyboard.press('?');
      await expect(page.getByRole('dialog')).toContainText('Ctrl + Enter');
      expect(await seriousViolations(page)).toEqual([]);
    });
});
