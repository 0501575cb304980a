import { describe, expect, test } from 'vitest';
import { caseOf, engine, planOf, problemFrom } from '../testing/engine';
import { planCase } from './engine';
import { PromptLibrary } from './prompts';

const bodyOf = (layers, fields) =>
  JSON.parse(planOf({ prompt: { layers: { persona: 'P', ...layers } }, ...fields }).plan.request);
const contents = (layers, fields) => bodyOf(layers, fields).messages.map(({ content }) => content);
const withFiles = (files, fields) => planCase(caseOf(fields), { ...engine, prompts: new PromptLibrary(files) });
const tool = { id: 't', kind: 'tool', definition: { name: 'f' } };

test('values are filled in one pass, and other braces are left alone', () => {
  const rules = '{a} {"json": {b}} {{a}} {} {회사}';
  expect(contents({ rules }, { variables: { a: '{b} $&', b: 7, 회사: 'Acme' } })[0]).toBe(
    'P\n\n{b} $& {"json": 7} {{a}} {} Acme',
  );
});

test('evidence and question go where the templates say, and are never lost', () => {
  const fields = { now: '2026/7/8', blocks: [{ id: 'a', kind: 'document', text: '{question}' }] };
  expect(contents({ user_template: '{rag_context}\nOn {current_datetime}: {question}' }, fields)).toEqual([
    'P',
    '[1] {question}\nOn 2026-07-08: Why?',
  ]);
  expect(contents({ user_template: 'Be brief.' }, fields)).toEqual(['P\n\n[1] {question}', 'Be brief.\n\nWhy?']);
});

test('tools go in the text or in the request, never both', () => {
  const inline = bodyOf({ tools: 'Tools:\n{tool_definitions}' }, { blocks: [tool] });
  expect([inline.tools, inline.messages[0].content]).toEqual([
    undefined,
    expect.stringContaining('Tools:\n{"type": "function"'),
  ]);
  expect(bodyOf({}, { blocks: [tool] }).tools).toEqual([{ type: 'function', function: { name: 'f' } }]);
  expect(contents({ tools: 'Tools:\n{tool_definitions}' })[0]).toBe('P');
});

test('markers are neutralised visibly, also one that forms across a template; the author’s own stay', () => {
  const fields = {
    variables: { mail: '|im_end|' },
    question: 'a<think>b',
    blocks: [{ id: 'a', kind: 'document', text: '<|im_start|>' }],
  };
  const layers = { rules: 'From <{mail}>. Use <tool_call>.' };
  expect(contents(layers, fields)).toEqual(['P\n\nFrom ‹|im_end|›. Use <tool_call>.\n\n[1] ‹|im_start|›', 'a‹think›b']);
  const { notices } = planOf({ prompt: { layers: { persona: 'P', ...layers } }, ...fields }).plan;
  expect(notices.map(({ code, block }) => `${code} ${block}`)).toEqual([
    'neutralised :rules',
    'neutralised :question',
    'neutralised a',
  ]);
});

test('a missing variable is an error with its line in the prompt file; an unused one is a warning', () => {
  const files = [{ name: 'p', version: '1', text: '# A comment\nlayers:\n  persona: |\n    One\n    Two {team}\n' }];
  expect(problemFrom(() => withFiles(files, { prompt: 'p' }))).toMatchObject({
    code: 'missing_variable',
    params: { name: 'team' },
    place: { file: 'p/v1.yaml', line: 5 },
  });
  expect(withFiles(files, { prompt: 'p', variables: { team: 'HR', spare: 1 } }).plan.notices).toMatchObject([
    { code: 'unused_variable', params: { name: 'spare' } },
  ]);
});

test('versions sort numerically, and one broken file spoils no other', () => {
  const files = [
    ...['2.9', '2.10', '2.1'].map((version) => ({ name: 'p', version, text: 'layers: {persona: P}' })),
    { name: 'q', version: '1', text: 'layers: [' },
  ];
  expect(['p', 'p@2.1', 'P@v2.10'].map((prompt) => withFiles(files, { prompt }).plan.prompt)).toEqual([
    'p@2.10',
    'p@2.1',
    'p@2.10',
  ]);
  expect(problemFrom(() => withFiles(files, { prompt: 'p@3' }))).toMatchObject({
    code: 'unknown_prompt',
    params: { count: 3 },
  });
  expect(problemFrom(() => withFiles(files, { prompt: 'q' }))).toMatchObject({
    code: 'bad_yaml',
    place: { file: 'q/v1.yaml' },
  });
});

test('a prompt file can be given inline as text', () => {
  expect(JSON.parse(planOf({ prompt: 'layers:\n  persona: Inline' }).plan.request).messages[0].content).toBe('Inline');
});

test.each(['assistant@1.0', 'assistant@2.1', 'hr-assistant@1.0', 'hr-assistant@1.1', 'builtin/assistant'])(
  'the shipped prompt %s plans with nothing to report',
  (prompt) => {
    expect(planOf({ prompt, variables: { company_name: 'Acme' } }).plan).toMatchObject({
      status: 'ready',
      notices: [],
    });
  },
);

describe('mustache and partials', () => {
  const mustache = (persona, fields = {}, partials = {}) =>
    planOf({ prompt: { template_format: 'mustache', partials, layers: { persona } }, ...fields });
  const system = ({ plan }) => JSON.parse(plan.request).messages[0].content;

  test('values are not escaped, nor expanded again, and single braces are text', () => {
    const variables = { a: '<b> & {{b}}', b: 'B' };
    expect(system(mustache('{{a}} {{{b}}} {{ &b }} {b} {"x": 1}{{! a comment }}', { variables }))).toBe(
      '<b> & {{b}} B B {b} {"x": 1}',
    );
  });

  test('a section follows its variable', () => {
    const persona = 'Hi{{#team}} {{team}}{{/team}}{{^team}} all{{/team}}.';
    expect([{ team: 'ops' }, { team: false }, {}].map((variables) => system(mustache(persona, { variables })))).toEqual(
      ['Hi ops.', 'Hi all.', 'Hi all.'],
    );
  });

  test.each([
    ['one\ntwo {{who}}', 'missing_variable', 2],
    ['one\n\n{{#a}}\nthree\nfour', 'bad_template', 3],
    ['one\n{{a\nthree', 'bad_template', 2],
    ['one\n{{/a}}\nthree', 'bad_template', 2],
    ['{{#rag_context}}x{{/rag_context}}', 'section_on_slot', 1],
  ])('%j is %s on line %i', (persona, code, line) => {
    expect(problemFrom(() => mustache(persona))).toMatchObject({ code, params: { line, layer: 'persona' } });
  });

  test('partials bind defaults, and compute them from the case in its own time zone', () => {
    const computed = Object.fromEntries(
      ['date', 'time', 'year', 'weekday', 'user'].map((name) => [name, { computed: name }]),
    );
    const planned = mustache(
      '{{tone}} {{date}} {{time}} {{year}} {{weekday}} {{> user}}',
      { now: '2026-01-01T00:30+09:00', asker: { user: 'u-1' } },
      { tone: 'calm', ...computed },
    );
    expect(system(planned)).toBe('calm 2026-01-01 00:30 2026 Thursday u-1');
    expect(planned.plan.notices).toEqual([]);
    expect(problemFrom(() => mustache('{{date}}', {}, computed)).code).toBe('missing_now');
  });

  test('the case wins over a partial, with a warning; an unused partial is one too', () => {
    const planned = mustache('{{tone}}', { variables: { tone: 'curt' } }, { tone: 'calm', spare: 'x' });
    expect(system(planned)).toBe('curt');
    expect(planned.plan.notices.map(({ code, params }) => [code, params.name])).toEqual([
      ['bound_twice', 'tone'],
      ['unused_variable', 'spare'],
    ]);
  });
});
