// Packs the project, installs the tarball in an empty folder, and uses it there as a user would.
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { expect, test } from 'vitest';
import { saying, startModelServer } from '../../lib/testing/model-server';
import { freePort, startServer } from '../../lib/testing/processes';
import { chromiumOptions } from '../../scripts/chromium';

test('the tarball installs elsewhere with no network, counts tokens, is imported with its types, and serves', async ({
  onTestFinished,
}) => {
  const cwd = mkdtempSync(path.join(tmpdir(), 'installed-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const run = (command, args, options) =>
    execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe', ...options });
  const tarball = run('npm', ['pack', '--silent', '--pack-destination', cwd], { cwd: '.' }).trim();
  writeFileSync(path.join(cwd, 'package.json'), '{}');
  run('npm', ['install', '--offline', '--prefix', cwd, `./${tarball}`]);
  const files = readdirSync(path.join(cwd, 'node_modules'), { recursive: true }).map((file) =>
    statSync(path.join(cwd, 'node_modules', file)),
  );
  console.info(
    `Installed size: ${(files.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / 1e6).toFixed(0)} MB`,
  );

  mkdirSync(path.join(cwd, 'prompts/mine'), { recursive: true });
  writeFileSync(path.join(cwd, 'prompts/mine/v1.yaml'), 'layers: {persona: Mine}');
  const command = path.join(cwd, 'node_modules/.bin/context-inspector');
  expect(
    JSON.parse(run(command, ['tokens', '-', '--json'], { input: 'model: Qwen3-8B\nprompt: mine\nquestion: Hi' })).text,
  ).toContain('system\nMine');

  // The documented example, as a user's strict TypeScript.
  const example = /```ts\n([^]*?)```/.exec(readFileSync('docs/package.md', 'utf8'))[1];
  writeFileSync(
    path.join(cwd, 'app.mts'),
    `${example}\n// @ts-expect-error Its types are real.\nplan.status === 'fine';\n`,
  );
  const types = ['--types', 'node', '--typeRoots', path.resolve('node_modules/@types')];
  run(path.resolve('node_modules/.bin/tsc'), [
    'app.mts',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    ...types,
  ]);
  const model = await startModelServer();
  onTestFinished(() => model.stop());
  model.replay(saying('15 days [1].'));
  const env = { ...process.env, VLLM_BASE_URL: model.url };
  const { stdout } = await promisify(execFile)(process.execPath, ['app.mjs'], { cwd, env });
  const sameCase = JSON.stringify(new Function(`return ${/plan\((\{[^]*?\n\})\)/.exec(example)[1]}`)());
  const { digest, request } = JSON.parse(run(command, ['plan', '-', '--json'], { input: sameCase }));
  expect([stdout, model.received[0].body]).toEqual([`${digest} 200\n`, request]);

  const url = `http://127.0.0.1:${await freePort()}`;
  const server = await startServer(command, ['serve', '--port', new URL(url).port], {
    cwd,
    healthUrl: `${url}/api/health`,
  });
  const browser = await chromium.launch(chromiumOptions());
  onTestFinished(() => Promise.all([server.stop(), browser.close()]));
  const page = await browser.newPage();
  await page.goto(url);
  expect(await page.getByTestId('totals').innerText()).toContain('788 input');
  await page.getByTitle('Cases').click();
  await page.getByRole('button', { name: /^Long conversation/ }).click();
  await page.getByText('473 input').waitFor();
  expect(await page.getByRole('combobox', { name: 'Prompt' }).innerText()).toContain('mine 1');
}, 300_000);
