import Papa from 'papaparse';
import { afterAll, expect, test } from 'vitest';
import { rowsOf, settingOf } from '../comparison/golden-set';
import { standingOf } from '../comparison/scoreboard';
import { FactFinder } from '../diagnosis/facts';
import { readSetFile } from '../importers/read-set';
import { sendUpstream } from '../server/upstream';
import { doc, turn } from '../testing/blocks';
import { caseOf, engine, tokenizer } from '../testing/engine';
import { recording, saying, startModelServer } from '../testing/model-server';
import { english as t } from '../wording/catalogue';
import { reportOf } from '../wording/evaluation-report';
import { taskTable, totalsTable } from '../wording/report';
import { REPORT_FORMATS, reportText } from '../wording/report-files';
import { Evaluation } from './evaluation';

const model = await startModelServer();
afterAll(() => model.stop());
const [RIGHT, WRONG, BROKEN] = [saying('It is 15 days.'), saying('No idea.'), recording('vllm-wrong-key').exchanges[0]];
const B = { layers: { rules: 'Be brief.' } };

async function evaluationOf(text, { a = {}, b = B, answers = new Map(), name = 'set.csv', ...fields } = {}) {
  const { items } = await readSetFile(name, Buffer.from(text), tokenizer);
  const set = { setting: settingOf(caseOf()), rows: rowsOf(items, name), bases: {}, documents: [], top: 2, ...fields };
  const evaluation = new Evaluation(
    set,
    { a: { ...a, endpoint: 'main' }, b: { ...b, endpoint: 'main' } },
    answers,
    engine,
    new FactFinder(),
  );
  for (const row of set.rows) evaluation.add(row);
  return evaluation;
}

function run(evaluation, exchanges, { repeats = 1, signal = new AbortController().signal, ...more } = {}) {
  model.replay(exchanges);
  const send = (path, body) => sendUpstream({ baseUrl: model.url }, path, body, { signal, idleMs: 5000 });
  const optionsFor = () => ({ tokenizer, signal, send, nowMs: () => performance.now() });
  return evaluation.run(evaluation.openCalls(repeats), {
    concurrency: 1,
    signal,
    nowMs: Date.now,
    optionsFor,
    ...more,
  });
}

const report = (evaluation, about = {}) =>
  reportOf(evaluation, {
    title: 'Set',
    date: '2027-01-02',
    language: 'en',
    marks: {},
    unplanned: [],
    repeats: 1,
    ...about,
  });
const sentTo = ({ plan }) =>
  JSON.parse(plan.request)
    .messages.map(({ content }) => content)
    .join('\n');
const THREE = 'question,contains,task\nOne?,15 days,Math\nTwo?,15 days,math\nThree?,15 days,greeting';

test('a row carries its evidence, names a base, or draws from the documents', async () => {
  const base = caseOf({
    asker: { org: 'acme', user: 'u', session: 's', documents: ['open'] },
    blocks: [
      doc('open', 'Open text.'),
      doc('secret', 'Secret text.'),
      { ...turn('t', 'Earlier.'), org: 'acme', user: 'u', session: 's' },
    ],
  });
  const documents = caseOf({
    blocks: [doc('gym', 'The gym is on floor five.'), doc('leave', 'Leave is 15 days.')],
  }).blocks;
  const evaluation = await evaluationOf(
    'question,evidence,base\nLeave?,Own text.,\nLeave?,Own text.,hr\nHow long is leave?,,',
    { bases: { hr: base }, documents },
  );
  const [own, based, ranked] = evaluation.rows.map(({ a }) => sentTo(a).match(/\w+ text|Earlier|15 days|gym/g));
  expect([own, based, ranked]).toEqual([['Own text'], ['Own text', 'Open text', 'Earlier'], ['15 days']]);
  expect(report(evaluation).results.map(({ isRanked }) => isRanked)).toEqual([false, false, true]);
  for (const format of REPORT_FORMATS) expect(reportText(t, report(evaluation), format)).not.toMatch(/secret/i);
});

test('a logged call is sent as it was, until a side has a prompt of its own', async () => {
  const request = JSON.stringify({
    model: 'Qwen/Qwen3-8B',
    messages: [
      { role: 'system', content: 'Old.' },
      { role: 'user', content: 'Hi' },
    ],
  });
  expect((await evaluationOf(request, { name: 'a.json', b: { window: 99 } })).rows[0].b.plan.request).toBe(request);
  const [{ a, b, comparison }] = (await evaluationOf(request, { name: 'a.json' })).rows;
  expect([sentTo(a), sentTo(b), comparison.changed_layers]).toEqual(['Old.\nHi', 'Old.\n\nBe brief.\nHi', ['rules']]);
});

test('a failed call is an error and no failed answer, and resuming makes only that call', async () => {
  const evaluation = await evaluationOf(THREE);
  // The sides take turns to go first: AB, BA, AB.
  await run(evaluation, [RIGHT, WRONG, RIGHT, WRONG, RIGHT, BROKEN]);
  expect(report(evaluation).results.map(standingOf)).toEqual(['regression', 'improvement', 'error']);
  expect(report(evaluation).totals).toMatchObject({
    regressions: 1,
    failedCalls: 1,
    paired: { cases: 2, worse: 1, better: 1 },
  });
  await run(evaluation, RIGHT);
  expect([model.received.length, report(evaluation).totals.paired.cases]).toEqual([1, 3]);
  expect(taskTable(t, report(evaluation)).rows.map((row) => row.slice(0, 2))).toEqual([
    ['Math', '1 → 1 of 2'],
    ['greeting', '1 → 1 of 1'],
  ]);
});

test('answers outlast a change to the other side or to the expectations, and cancelling keeps them', async () => {
  const first = await evaluationOf(THREE);
  const stopper = new AbortController();
  await run(first, RIGHT, { signal: stopper.signal, onAnswer: () => first.answers.size === 4 && stopper.abort() });
  expect(first.openCalls(1)).toHaveLength(2);
  const second = await evaluationOf(THREE.replaceAll('15', '16'), {
    answers: first.answers,
    b: { layers: { rules: 'Other.' } },
  });
  expect(
    second
      .openCalls(1)
      .map(({ side }) => side)
      .sort(),
  ).toEqual(['a', 'b', 'b', 'b']);
  expect(report(second).results[0].a.attempts[0].misses).toEqual([{ code: 'lacks', what: '16 days' }]);
});

test('with repeats most answers decide, and the failures are paid for', async () => {
  const evaluation = await evaluationOf('question,contains\nOne?,15 days');
  await run(evaluation, [RIGHT, RIGHT, WRONG, WRONG, RIGHT, WRONG], { repeats: 3 });
  const made = report(evaluation, { repeats: 3, rates: { input: 1_000_000, cached: 1_000_000, output: 0 } });
  const { input } = made.results[0].a.attempts[0].usage;
  expect(standingOf(made.results[0])).toBe('regression');
  expect(totalsTable(t, made).rows.slice(-2)).toEqual([
    ['Cost per thousand', `${1000 * input}`, `${1000 * input}`],
    ['Cost per success', `${1.5 * input}`, `${3 * input}`],
  ]);
});

test('hostile text stays text in each report, which names the version and flags the rules', async () => {
  const hostile = [
    '=1+1',
    '@SUM(A1)',
    '-2+3\nx',
    'a;=1+1',
    '<img src=x onerror=alert(1)> | [a](http://b.test) @team #12',
  ];
  const evaluation = await evaluationOf(
    Papa.unparse([['id', 'question', 'task', 'contains'], ...hostile.map((text) => [text, text, text, 'z'])]),
    {
      a: { version: 'classifier@1.0' },
      b: { layers: { rules: '</p><script>alert(1)</script>' } },
    },
  );
  await run(evaluation, saying(' +cmd|<script>'));
  const [html, markdown, csv] = REPORT_FORMATS.map((format) =>
    reportText(t, report(evaluation, { title: '<b>' }), format),
  );
  expect(html).not.toMatch(/<(?:script|img|b)\b/);
  expect(markdown).not.toMatch(/(?<!\\)[<[]|@team|#12|http:\/\//);
  for (const delimiter of [',', ';', '\t'])
    expect(
      Papa.parse(csv, { delimiter })
        .data.flat()
        .filter((cell) => /^\s*[=+@-]/.test(cell) && Number.isNaN(Number(cell))),
    ).toEqual([]);
  const digest = engine.prompts.resolve('classifier@1.0').digest.slice(0, 12);
  for (const text of [html, markdown, csv])
    expect(text).toMatch(new RegExp(`classifier@1.0 \\(${digest}\\)[^]*a draft \\([0-9a-f]{12}\\)`));
  for (const text of [html, markdown]) expect(text).toContain('needs a compliance review');
});
