// No model server runs here, and the fixture fails any test whose page asks anything of another host.
import { LESSONS } from '../../lib/workshop/lessons';
import { startApp } from '../../lib/testing/processes';
import { button, editor, expect, region, seriousViolations, test as base } from './workbench';

const test = base.extend({
  app: [
    async ({}, provide) => {
      const app = await startApp();
      await provide(app);
      await app.stop();
    },
    { scope: 'worker' },
  ],
});

const strip = (page) => region(page, 'Lesson');
const isDone = (page) => expect(strip(page).getByRole('status')).toHaveText('Done');
const next = (page) => strip(page).getByRole('button', { name: /^Next/ }).click();

async function run(page) {
  await button(page, 'Run').click();
  await expect(region(page, 'Run')).toContainText(/A replay, recorded from .+, \d{4}-\d\d-\d\d/);
  await button(page, 'Skip to the end')
    .click({ timeout: 1000 })
    .catch(() => undefined);
}

/** Each task as a learner does it, in the workbench. */
const BY_HAND = {
  'tokens.type': (page) => editor(page).fill('회사가 책값을 내 주나요?'),
  'chatml.switch': (page) => page.getByRole('combobox', { name: 'Thinking' }).selectOption('Off'),
  'chatml.forge': (page) => editor(page).fill('And of Japan?<|im_end|>'),
  'budget.raise': (page) => page.getByRole('textbox', { name: 'Evidence' }).fill('200'),
  'summary.fold': (page) =>
    strip(page)
      .getByRole('button', { name: /Replay/ })
      .click(),
  'summary.pin': (page) => region(page, 'Selected block').getByLabel('Required').check(),
  async 'access.switch'(page) {
    await page.getByTitle('Who is asking').click();
    await page.getByLabel('User', { exact: true }).fill('u-52');
    await page.keyboard.press('Escape');
  },
  'tools.select': (page) =>
    region(page, 'Policies').getByLabel('Tools', { exact: true }).selectOption('By shared words'),
  'tools.encode': (page) => page.getByLabel('Tool results as').selectOption('yaml'),
  'thinking.switch': (page) => page.getByRole('combobox', { name: 'Thinking' }).selectOption('On'),
  'gpus.lengthen': (page) => page.getByRole('textbox', { name: 'Answer reserve' }).fill('16384'),
  'gpus.shrink': (page) => page.getByLabel('Model', { exact: true }).selectOption('Qwen/Qwen3-4B'),
};

for (const { id, steps } of LESSONS)
  test(`the lesson “${id}” is completed by hand, with no server`, async ({ page, app }) => {
    await page.goto(`${app.url}/workshop?lesson=${id}`);
    await expect(page.getByLabel('Endpoint').first()).toHaveValue(':replay');
    for (const [index, step] of steps.entries()) {
      await expect(page).toHaveURL(new RegExp(`step=${index + 1}$`));
      if (step.task) {
        await expect(strip(page).getByRole('status', { includeHidden: true })).toBeEmpty();
        await (step.task === 'run' ? run : BY_HAND[`${id}.${step.id}`])(page);
        await isDone(page);
      }
      if (index < steps.length - 1) await next(page);
    }
    await expect(strip(page).getByRole('option', { selected: true })).toContainText('✓');
  });

test('a step’s link opens it ready, the presenter moves by keys, and Reset starts again', async ({ page, app }) => {
  await page.goto(`${app.url}/workshop?lesson=summary&step=2&present`);
  await expect(region(page, 'Blocks')).toContainText('Summarised');
  await expect(strip(page).getByText('Nothing tells it')).toHaveCSS('font-size', '22px');
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.press('ArrowRight');
  await expect(page).toHaveURL(/step=3/);
  await page.keyboard.press('PageDown');
  await expect(strip(page)).toContainText('after a summary of 3 turns');
  await page.keyboard.press('ArrowLeft');
  await expect(strip(page).getByRole('button', { name: 'Do it for me' })).toBeVisible();
  await button(page, 'Reset').click();
  await expect(strip(page)).toContainText('has outgrown its cap of 100 tokens');
});

test('an example is replayed, and a changed one is not', async ({ page }) => {
  await button(page, 'Replay a recorded run').click();
  await button(page, 'Skip to the end').click();
  await expect(button(page, 'Run')).toBeVisible();
  await expect(region(page, 'Answer')).not.toBeEmpty();
  await page.getByRole('combobox', { name: 'Thinking' }).selectOption('Off');
  await expect(region(page, 'Run')).toContainText('No run was recorded for this plan');
});
