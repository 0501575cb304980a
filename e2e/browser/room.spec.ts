// A room with no network: the model is fetched ahead, and laptops join over plain HTTP under a host name.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { SCRIPTED_MODEL, writeScriptedModel } from '../../lib/testing/browser-model';
import { cli, startApp } from '../../lib/testing/processes';
import { chromiumOptions } from '../../scripts/chromium';
import { alert, button, expect, region, test, totals } from './workbench';

const options = chromiumOptions();
test.use({
  launchOptions: {
    ...options,
    args: [...options.args, '--host-resolver-rules=MAP inspector.test 127.0.0.1', '--no-proxy-server'],
  },
});

async function startHub(folder) {
  writeScriptedModel(folder);
  const asked = [];
  const server = createServer(({ method, url }, response) => {
    const file = folder + url.replace('/resolve/main', '');
    asked.push(`${method} ${url.split('/').at(-1)}`);
    if (!existsSync(file)) return response.writeHead(404).end();
    const bytes = readFileSync(file);
    response.writeHead(200, { 'content-length': bytes.length }).end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = {
    HF_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
    HF_HUB_OFFLINE: '',
    CONTEXT_INSPECTOR_BROWSER_MODEL: SCRIPTED_MODEL,
  };
  return { env, asked, stop: () => (server.close(), server.closeAllConnections()) };
}

async function runInBrowser(page) {
  await button(page, 'Run').click();
  await expect(region(page, 'Answer')).toContainText('안녕하세요 🙂', { timeout: 60_000 });
  await expect(region(page, 'Thinking')).toContainText(/4.*Let me see\./);
  await expect(region(page, 'Run')).toContainText('saw the same 788 tokens');
}

test('a laptop joins by the printed link, and runs the model that was fetched ahead', async ({ page }, info) => {
  const [hub, models] = [await startHub(info.outputPath('hub')), info.outputPath('models')];
  expect((await cli(['fetch-model', '--models', models], { env: hub.env })).code).toBe(0);
  hub.stop();
  const app = await startApp({ ...hub.env, CONTEXT_INSPECTOR_HOSTS: 'inspector.test' }, [
    '--workshop',
    '--host',
    '127.0.0.1',
    '--models',
    models,
  ]);
  try {
    const [link] = /http:\/\/inspector\.test:\d+\/workshop#token=\S+/.exec(app.log());
    expect(app.log()).toMatch(/(?:[█▀▄ ]{30,}\n){15}/);
    await page.goto(link);
    await expect(region(page, 'Lesson')).toContainText('A model reads tokens');
    expect([await page.evaluate(() => isSecureContext), page.url().includes('token=')]).toEqual([false, false]);

    // A real download is long enough for the page to collect its garbage.
    await page.route('**/api/weights?file=*', async (route) => {
      await page.requestGC();
      await page.waitForTimeout(200);
      await route.continue();
    });
    await page.goto(new URL(link).origin);
    await button(page, 'Run in this browser…').click();
    await page.getByRole('button', { name: /^Download \d+ MB$/ }).click();
    await expect(button(page, 'Remove it')).toBeVisible();
    await runInBrowser(page);
  } finally {
    await app.stop();
  }
});

test('nothing is downloaded from the Hub until its size is agreed to, and then only once', async ({ page }, info) => {
  const hub = await startHub(info.outputPath('hub'));
  const app = await startApp(hub.env);
  try {
    await page.goto(app.url);
    await expect(totals(page)).toBeVisible();
    expect(hub.asked).toEqual([]);
    await button(page, 'Run in this browser…').click();
    await expect(region(page, 'Run')).toContainText('from the Hugging Face Hub');
    await button(page, 'Run').click();
    await expect(alert(page)).toContainText('has not been downloaded');
    expect(hub.asked.filter((each) => !each.startsWith('HEAD'))).toEqual([]);
    await page.getByRole('button', { name: /^Download \d+ MB$/ }).click();
    await expect(button(page, 'Remove it')).toBeVisible();
    await runInBrowser(page);

    hub.stop();
    await page.reload();
    await page.getByLabel('Endpoint').first().selectOption('This browser');
    await button(page, 'Remove it').click();
    await expect(region(page, 'Run')).toContainText('fetch-model');
  } finally {
    hub.stop();
    await app.stop();
  }
});
