import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { createAssembler } from '../../lib/package';
import { doc, words } from '../../lib/testing/blocks';
import { recording, saying, startModelServer } from '../../lib/testing/model-server';
import { cli, startApp } from '../../lib/testing/processes';

const root = mkdtempSync(path.join(tmpdir(), 'prompts-'));
const model = await startModelServer();
afterAll(() => (model.stop(), rmSync(root, { recursive: true })));

function folderOf(files) {
  const folder = mkdtempSync(path.join(root, 'folder-'));
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  }
  return folder;
}

const version = (number, rules = 'Be brief.', more = '') =>
  `meta:\n  version: ${number}\n  changelog: ['${number}: Changed.']\nbudget: { response_reserve: 50, system_max: 200 }\nlayers:\n  persona: Help.\n  rules: |\n    First.\n    ${rules}\n${more}`;

describe('compare', () => {
  const prompts = folderOf({ 'bot/v1.0.yaml': version('1.0'), 'bot/v1.1.yaml': version('1.1', words(100)) });
  const subject = (window) => ({
    model: 'Qwen/Qwen3-8B',
    prompt: 'bot',
    window,
    question: 'How long is leave?',
    expect: { facts: ['15 days'] },
    blocks: [doc('leave', `Leave is 15 days. ${words(60)}`)],
  });
  const compare = (windows, ...args) =>
    cli(['compare', '-', '--prompts', prompts, '--a', 'bot@1.0', '--b', 'bot@1.1', ...args], {
      input: windows.map((window) => JSON.stringify(subject(window))).join('\n'),
      env: { VLLM_BASE_URL: model.url },
    });

  test('longer rules push out the needed evidence: it says so first, and exits 1', async () => {
    const { code, json } = await compare([4096, 220], '--json');
    const [roomy, tight] = json().cases;
    expect([code, json().regressions]).toEqual([1, 1]);
    expect(roomy).toMatchObject({ regression: false, pushed_out: [], changed_layers: ['rules'] });
    expect(roomy.token_delta).toBe(roomy.b.input_tokens - roomy.a.input_tokens);
    expect(tight).toMatchObject({ regression: true, pushed_out: ['leave'], brought_in: [], facts_lost: ['15 days'] });
    expect(tight.a.prompt_digest).toBe(createHash('sha256').update(version('1.0')).digest('hex'));
    expect((await compare([4096, 220])).stdout).toMatch(
      /compliance review[^]*Regression · - · line 2\n {2}Under B, the model no longer sees the expected “15 days”\.\n {2}B pushes out leave\./,
    );
    expect((await compare([4096])).code).toBe(0);
  });

  test('with --run, answers are judged, and a failed call is an error and no failed answer', async () => {
    const [right, broken] = [saying('It is 15 days.'), recording('vllm-wrong-key').exchanges[0]];
    model.replay([right, right, broken, broken]);
    const { code, json } = await compare([4096, 4096], '--run', '--json', '--concurrency', '1');
    expect(json().cases.map(({ runs }) => runs.b.verdict)).toEqual(['passed', 'error']);
    expect([code, json()]).toMatchObject([1, { regressions: 0, answers: { cases: 1, b: { passed: 1 }, p_value: 1 } }]);
  });

  test('a sheet draws on a base and on documents, and its reports are written', async () => {
    const cwd = folderOf({
      'sets/q.csv':
        'Leave questions\n\nQuestion;Contains;Base;Owner\nLeave?;15 days;tight;Kim\nIs the gym free?;free;;\n',
      'sets/tight.yaml': JSON.stringify(subject(220)),
      'handbook.md': '# Gym\n\nThe gym is free.\n\n# Pay\n\nPay comes monthly.',
    });
    const sides = ['--prompts', prompts, '--a', 'bot@1.0', '--b', 'bot@1.1'];
    const { code, json, stderr } = await cli(
      [
        'compare',
        'sets/q.csv',
        ...sides,
        '--json',
        '--report',
        'r.html',
        '--report',
        'r.md',
        '--documents',
        'handbook.md',
      ],
      { cwd },
    );
    expect([code, stderr]).toEqual([1, expect.stringContaining('not used: Owner')]);
    expect(json().cases).toMatchObject([
      { line: 4, regression: true, pushed_out: ['leave'] },
      { line: 5, regression: false, evidence_ranked_locally: true, b: { decisions: [{ id: 'handbook.md#1' }] } },
    ]);
    for (const file of ['r.html', 'r.md'])
      expect(readFileSync(path.join(cwd, file), 'utf8')).toContain('B pushes out leave.');
  });

  test('the sides may differ in their settings alone, or be two requests', async () => {
    const input = (...values) => values.map((value) => JSON.stringify(value)).join('\n');
    const settings = await cli(['compare', '-', '--prompts', prompts, '--b-thinking', 'on', '--b-model', 'qwen3-4b'], {
      input: input(subject(4096)),
    });
    expect(settings.stdout).toMatch(/from Qwen3-8B to Qwen3-4B\.\n {2}B turns thinking on/);
    const ask = (content) => ({ model: 'Qwen3-8B', messages: [{ role: 'user', content }] });
    expect(
      (await cli(['compare', '-', '--json'], { input: input(ask('Why?'), ask('Why not?')) })).json().cases,
    ).toMatchObject([{ token_delta: 1, changed_layers: ['question'] }]);
    expect((await cli(['compare', '-'], { input: input(ask('Why?')) })).code).toBe(2);
  });

  test('an unknown version is named with its option', async () => {
    const { code, stderr } = await compare([4096], '--b', 'bot@9');
    expect([code, stderr]).toEqual([2, expect.stringMatching(/--b.*bot@1\.1/)]);
  });
});

describe('lint', () => {
  const GOVERNANCE = 'variables: [company]\nmandatory_rules:\n  - text: first.\n';
  const lint = (files) =>
    cli(['lint', folderOf({ 'governance.yaml': GOVERNANCE, 'bot/v1.0.yaml': version('1.0'), ...files }), '--json']);

  test('a sound folder passes, as Windows saves it too', async () => {
    const saved = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    const { code, json } = await lint({
      'bot/v1.10.yaml': saved(version('1.10', '{company}')),
      'bot/release.yaml': saved('stable: 1.0\ncanary: v1.10\ncanary_percent: 5%\n'),
    });
    expect([code, json()]).toEqual([0, { problems: [] }]);
  });

  test('rules hold under the names that editors give their file, and a stray .txt is told', async () => {
    const saved = (text) => text.replaceAll('\n', '\r');
    const folder = folderOf({
      'Governance.yml': saved(GOVERNANCE),
      'bot/v1.0.yaml': saved(version('1.0').replace('First.', 'Second.')),
      'bot/v1.1.yaml.txt': version('1.1'),
    });
    expect((await cli(['lint', folder, '--json'])).json().problems).toMatchObject([
      { line: 7, message: expect.stringContaining('mandatory rule') },
      { message: expect.stringContaining('ignored') },
    ]);
  });

  test('each problem has its file, line and cause', async () => {
    const faults = [
      ['v2.0.yaml', version('2.0').replace('version: 2.0', 'version: 1.9'), 2, 'says 1.9'],
      ['v2.1.yaml', version('2.1').replace("'2.1: ", "'2.0: "), 3, 'no entry for 2.1'],
      ['v2.2.yaml', version('2.2', words(300)), 4, '200'],
      ['v2.3.yaml', version('2.3', '{compnay}'), 9, 'not among the variables'],
      ['v2.4.yaml', version('2.4', '{{company}}'), 9, 'never filled'],
      ['v2.5.yaml', version('2.5', '{RagContext}'), 9, 'rag_context'],
      ['v2.6.yaml', version('2.6').replace('First.', 'Second.'), 7, 'mandatory rule'],
      ['v2.7.yaml', version('2.7', 'x', 'partials: { spare: y }'), 10, 'spare'],
      ['v2.8.yaml', version('2.8').replace('50', 'many'), 4, 'number'],
      ['v3-final.yaml', version('3'), 1, 'ignored'],
      ['release.yaml', 'stable: 1.0\ncanary: 4.0\ncanary_percent: 5', 2, 'bot@4.0'],
    ];
    const { code, json } = await lint(Object.fromEntries(faults.map(([file, text]) => [`bot/${file}`, text])));
    expect(code).toBe(1);
    expect(
      json()
        .problems.map(({ file, line, message }) => [path.basename(file), line, message])
        .sort(),
    ).toEqual(
      faults
        .map(([file, , line, message]) => [file, line, expect.stringContaining(message)])
        .sort((a, b) => (a[0] < b[0] ? -1 : 1)),
    );
  });

  test('a folder with no prompts does not pass', async () => expect((await cli(['lint', folderOf({})])).code).toBe(2));
});

test('a request id picks its version by SHA-256 modulo 100, and changing the file rolls back', async () => {
  const prompts = folderOf({ 'bot/v1.0.yaml': version('1.0'), 'bot/v1.1.yaml': version('1.1') });
  const release = (text) => writeFileSync(path.join(prompts, 'bot/release.yaml'), text);
  const assembler = await createAssembler({ prompts });
  const ids = Array.from({ length: 200 }, (_, index) => `요청-${index}`);
  const released = () => Promise.all(ids.map((id) => assembler.released('bot', id)));
  const bucket = (id) => BigInt(`0x${createHash('sha256').update(id).digest('hex')}`) % 100n;

  release('stable: 1.0\ncanary: 1.1\ncanary_percent: 29');
  expect(await released()).toEqual(ids.map((id) => (bucket(id) < 29n ? 'bot@1.1' : 'bot@1.0')));
  release('stable: 1.0');
  expect(new Set(await released())).toEqual(new Set(['bot@1.0']));
  release('stable: 1.0\ncanary: 1.1\ncanary_percent: 0.1');
  await expect(assembler.released('bot', 'a')).rejects.toThrow(/release\.yaml, line 3.*whole number/);
  await expect(assembler.released('../bot', 'a')).rejects.toMatchObject({ code: 'unknown_prompt' });
});

test('a version is saved only where allowed, never over another, and never outside the folder', async () => {
  const [prompts, outside] = [folderOf({ 'bot/v1.0.yml': version('1.0') }), folderOf({})];
  symlinkSync(outside, path.join(prompts, 'linked'));
  const apps = await Promise.all(
    [[], ['--write-prompts']].map((more) => startApp({}, ['--prompts', prompts, ...more])),
  );
  const save = async (name, number, text = version(number), app = apps[1]) => {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ name, version: number, text }),
    };
    const { problem, reference } = await (await fetch(`${app.url}/api/versions`, request)).json();
    return problem?.code ?? reference;
  };
  try {
    expect(await save('bot', '1.1', undefined, apps[0])).toBe('prompts_read_only');
    expect([await save('bot', '1.0'), await save('BOT', '1.0.0')]).toEqual(['version_exists', 'version_exists']);
    for (const name of ['..', '../bot', 'a/b', 'a\\b', '', 'linked'])
      expect(await save(name, '2.0')).toBe('bad_prompt_name');
    expect([await save('bot', '../2'), await save('bot', '1.1', 'layers: {}')]).toEqual([
      'bad_prompt_name',
      'missing_field',
    ]);
    expect((await Promise.all([save('bot', '1.1'), save('bot', '1.1')])).sort()).toEqual(['bot@1.1', 'version_exists']);
    expect(await save('상담', '1.0')).toBe('상담@1.0');
    expect([readdirSync(path.join(prompts, 'bot')).sort(), readdirSync(outside)]).toEqual([
      ['v1.0.yml', 'v1.1.yaml'],
      [],
    ]);
  } finally {
    await Promise.all(apps.map((app) => app.stop()));
  }
});
