// Installs the project in an empty folder, from its tarball and from git, and uses it there as a user would.
import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { saying, startModelServer } from '../../lib/testing/model-server';
import { FIXTURES, writeModel } from '../../lib/testing/models';
import { freePort, isolated, startServer } from '../../lib/testing/processes';
import { chromiumOptions } from '../../scripts/chromium';
import { drop } from '../browser/workbench';

/** A little over the size that docs/deployment.md states. */
const MAX_MEGABYTES = 40;
const PAGES = readdirSync('app', { recursive: true }).flatMap((file) =>
  file.endsWith('page.tsx') ? '/' + file.replace(/\/?page.tsx/, '') : [],
);
const CASE = 'model: Qwen3-8B\nprompt: mine\nquestion: Hi';
const LLAMA_REQUEST = readFileSync(`${FIXTURES}/requests.jsonl`, 'utf8').split('\n')[1];
const LLAMA_TOKENS = parseInt(JSON.parse(readFileSync(`${FIXTURES}/expected.json`, 'utf8'))['test/Llama-3'][1]);

async function runIn(cwd, command, args, env = {}) {
  // Under `npm test`, this one names the checkout as the project to install into.
  const options = { cwd, env: isolated({ npm_config_local_prefix: undefined, ...env }), maxBuffer: 2 ** 26 };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(error.message + error.stdout);
  });
  return stdout;
}

/** Each gives the arguments of `npm install`. */
const SOURCES = {
  async 'the tarball'(scratch) {
    const tarball = (await runIn('.', 'npm', ['pack', '--silent', '--pack-destination', scratch])).trim();
    return ['--offline', path.join(scratch, tarball)];
  },
  /** A repository of the files as they are now, so that what is not yet committed is tested too. */
  async 'a git URL'(scratch) {
    const repository = path.join(scratch, 'repository');
    const files = await runIn('.', 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
    for (const file of files.split('\0').filter(existsSync)) cpSync(file, path.join(repository, file));
    const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
    for (const args of [['init'], ['add', '.'], [...author, 'commit', '-qm', 'Test']])
      await runIn(repository, 'git', args);
    return ['--prefer-offline', `git+${pathToFileURL(repository)}`];
  },
};

describe.each(Object.entries(SOURCES))('installed from %s', (_, source) => {
  let scratch, cwd, model;
  const installed = (...file) => path.join(cwd, 'node_modules/context-inspector', ...file);
  const run = (command, ...args) => runIn(cwd, command, args, { VLLM_BASE_URL: model.url });
  const json = async (...args) => JSON.parse(await run('node_modules/.bin/context-inspector', ...args, '--json'));
  const write = (file, text) => {
    mkdirSync(path.dirname(path.join(cwd, file)), { recursive: true });
    writeFileSync(path.join(cwd, file), text);
  };

  beforeAll(async () => {
    scratch = mkdtempSync(path.join(tmpdir(), 'installed-'));
    cwd = path.join(scratch, 'my project');
    model = await startModelServer();
    write('package.json', '{}');
    await run('npm', 'install', '--no-audit', '--no-fund', ...(await source(scratch)));
    write('prompts/mine/v1.yaml', 'meta: {version: 1}\nlayers: {persona: Mine}');
    write('case.yaml', CASE);
    writeModel(path.join(cwd, 'models'), 'test/Llama-3');
  }, 900_000);

  afterAll(async () => {
    await model.stop();
    rmSync(scratch, { recursive: true });
  });

  test('is small, has no dependencies, and holds nothing else of the checkout', () => {
    const files = readdirSync(installed(), { recursive: true }).map((file) => statSync(installed(file)));
    const megabytes = files.reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0) / 1e6;
    console.info(`Installed size: ${megabytes.toFixed(1)} MB`);
    expect(megabytes).toBeLessThan(MAX_MEGABYTES);
    expect(readdirSync(path.join(cwd, 'node_modules')).filter((name) => name[0] !== '.')).toEqual([
      'context-inspector',
    ]);
    expect(readdirSync(installed('dist/web')).sort().join(' ')).toBe(
      '.next built node_modules package.json prompts public server.js',
    );
    expect(readdirSync(installed('docs/schemas'))).toEqual(['case.schema.json', 'prompt.schema.json']);
  });

  test('has the licence of every package that the product imports or ships', () => {
    const imported = ['app', 'components', 'lib']
      .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file)))
      .filter((file) => /\.(?:tsx?|css)$/.test(file) && !/\.test\.|testing/.test(file))
      .flatMap((file) => [
        ...readFileSync(file, 'utf8').matchAll(/(?:from |import[ (])'((?:@[\w-]+\/)?\w[\w.-]*)['/]/g),
      ])
      .map(([, name]) => name);
    const shipped = readdirSync(installed('dist/web/node_modules'), { recursive: true }).filter((name) =>
      /^(?:@[^/]+\/)?[^@/][^/]*$/.test(name),
    );
    const licences = readFileSync(installed('dist/LICENSES.txt'), 'utf8');
    const names = new Set([...imported, ...shipped, 'onnxruntime-web']);
    // A snippet shows how to import it.
    names.delete('context-inspector');
    expect([...names]).toEqual(expect.arrayContaining(['zod', '@swc/helpers']));
    expect([...names].filter((name) => !new RegExp(`^${name} \\d`, 'm').test(licences))).toEqual([]);
    expect(licences).toMatch(/^onnxruntime-web .*\n\nMIT License\n\nCopyright \(c\) Microsoft/m);
  });

  test('runs the commands, with the user’s prompts and models', async () => {
    write('questions.csv', 'question\nHi');
    write('llama.json', LLAMA_REQUEST);
    model.replay(saying('Hello.'));
    expect((await json('tokens', 'case.yaml')).text).toContain('system\nMine');
    expect((await json('tokens', 'llama.json', '--model', 'models/test/Llama-3')).count).toBe(LLAMA_TOKENS);
    expect(await json('run', 'case.yaml')).toMatchObject({ answer: 'Hello.' });
    expect(await json('diagnose', 'case.yaml', '--window', '4096')).toMatchObject({ window: 4096 });
    expect(await json('assist', 'case.yaml', '--helper-endpoint', 'main')).toMatchObject({ question: 'Hi' });
    expect(await json('lint')).toEqual({ problems: [] });
    expect(JSON.stringify(await json('compare', 'questions.csv', '--a', 'mine', '--b', 'mine'))).toContain('mine@1');
    expect(await json('capacity', '--model', 'Qwen/Qwen3-14B')).toMatchObject({ bytes_per_token_per_gpu: 163_840 });
  });

  test('is imported with its types, by the documented example', async () => {
    const example = /```ts\n([^]*?)```/.exec(readFileSync('docs/package.md', 'utf8'))[1];
    write('app.mts', `${example}\n// @ts-expect-error Its types are real.\nplan.status === 'fine';\n`);
    const options = '--strict --module nodenext --target es2022 --types node --typeRoots'.split(' ');
    await run(path.resolve('node_modules/.bin/tsc'), 'app.mts', ...options, path.resolve('node_modules/@types'));
    model.replay(saying('15 days [1].'));
    const stdout = await run(process.execPath, 'app.mjs');
    write('same.json', JSON.stringify(new Function(`return ${/plan\((\{[^]*?\n\})\)/.exec(example)[1]}`)()));
    const { digest, request } = await json('plan', 'same.json');
    expect([stdout, model.received.at(-1).body]).toEqual([`${digest} 200\n`, request]);
  });

  test('serves the workbench, which counts tokens for a built-in and a loaded model', async ({ onTestFinished }) => {
    const url = `http://127.0.0.1:${await freePort()}`;
    const serve = ['--no', 'context-inspector', 'serve', '--port', new URL(url).port, '--models', 'models'];
    const env = { npm_config_local_prefix: undefined };
    const server = await startServer('npx', serve, { cwd, env, healthUrl: `${url}/api/health` });
    onTestFinished(() => server.stop());
    const browser = await chromium.launch(chromiumOptions());
    onTestFinished(() => browser.close());

    const publicFiles = readdirSync('public', { recursive: true }).filter((file) => /\.\w+$/.test(file));
    expect(publicFiles).toEqual(
      expect.arrayContaining(['replays.json', 'lessons/budget.yaml', 'runtime/onnx.wasm.gzip']),
    );
    for (const file of publicFiles) {
      const served = Buffer.from(await (await fetch(`${url}/${file}`)).arrayBuffer());
      expect(served.equals(readFileSync(`public/${file}`)), file).toBe(true);
    }
    for (const route of PAGES) expect((await fetch(url + route)).status, route).toBe(200);

    const page = await browser.newPage();
    await page.goto(url);
    expect(await page.getByTestId('totals').innerText()).toContain('788 input');
    await page.getByTitle('Cases').click();
    await page.getByRole('button', { name: /^Long conversation/ }).click();
    await page.getByText('473 input').waitFor();
    expect(await page.getByRole('combobox', { name: 'Prompt' }).innerText()).toContain('mine 1');

    await drop(page, 'llama.json', JSON.stringify({ ...JSON.parse(LLAMA_REQUEST), model: 'test/Llama-3' }));
    await page
      .getByTestId('totals')
      .filter({ hasText: `${LLAMA_TOKENS} input` })
      .waitFor();
    expect(server.log()).not.toMatch(/error/i);
  });
});
