import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { planText } from '../testing/engine';
import { saying, startModelServer } from '../testing/model-server';
import { AssemblyError, costOf, createAssembler } from '.';

const assembler = await createAssembler();
const light = await startModelServer();
afterAll(() => light.stop());
const fields = { model: 'Qwen3-8B', prompt: 'assistant@2.0', variables: { company_name: 'Acme' }, question: '2 + 2?' };

test('a case file’s text gives the plan that was inspected', () => {
  const text = readFileSync('public/examples/cloud-tools.yaml', 'utf8');
  expect(assembler.plan(`\ufeff${text}`)).toMatchObject(planText(text).plan);
});

test('a bad case throws a sentence and a code', () => {
  expect(() => assembler.plan({ ...fields, variables: {} })).toThrow(
    expect.objectContaining({
      code: 'missing_variable',
      message: expect.stringContaining('assistant/v2.0.yaml, line'),
    }),
  );
  expect(() => costOf({ input: 1, cached: 2 }, { input: 1, cached: 1, output: 1 })).toThrow(AssemblyError);
});

test('helper steps resolve to a case that plans, or reject with what they have', async () => {
  light.replay(saying('math'));
  const plan = assembler.plan(await assembler.assist({ ...fields, now: new Date(0) }, { baseUrl: light.url }));
  expect(plan).toMatchObject({ task: 'math', thinking: true });
  expect(assembler.citations('[1]', plan)).toMatchObject([{ verdict: 'unknown' }]);
  light.replay(saying('poetry'));
  await expect(assembler.assist(fields, { baseUrl: light.url })).rejects.toMatchObject({
    code: 'helper_bad_answer',
    partial: fields,
  });
});
