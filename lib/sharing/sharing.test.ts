import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { planCase } from '../assembly/engine';
import { withCase } from '../importers/read-input';
import { doc, turn } from '../testing/blocks';
import { caseOf, engine, withAnswers } from '../testing/engine';
import { fragmentOf, jsonOfFragment } from './link';
import { Masker } from './mask';
import { shareable, withOwnPrompt } from './shareable';

const read = (text) => withCase({ text, line: 1 }, (subject) => subject);
const example = (name) => read(readFileSync(`public/examples/${name}`, 'utf8'));
const opened = async (subject, masker) =>
  withOwnPrompt(
    read(await jsonOfFragment(await fragmentOf(JSON.stringify(shareable(subject, engine, masker))))),
    engine,
  );
const planOf = (subject) => planCase(subject, engine).plan;
const refusal = (fragment) => jsonOfFragment(fragment).catch((error) => error.problem.code);

describe('a link', () => {
  test.each([
    'training-budget.yaml',
    'long-conversation.yaml',
    'runbook.yaml',
    'cloud-tools.yaml',
    'grounded-answer.yaml',
    'tool-call.json',
  ])('to %s gives the same plan', async (name) => {
    const { digest, prompt, prompt_digest } = planOf(example(name));
    expect(planOf(await opened(example(name)))).toMatchObject({ digest, ...(prompt && { prompt, prompt_digest }) });
  });

  test('holds nothing of a denied block, nor what a model made for another asker', () => {
    const blocks = [
      { ...doc('open', 'Open.'), supersedes: ['secret-id'] },
      { ...doc('secret-id', 'Secret text.'), scope: 'board' },
      { ...turn('secret-turn', 'Secret words.'), org: 'o', user: 'secret-user', session: 's' },
    ];
    const fields = {
      blocks,
      thinking: 'by_task',
      asker: { org: 'o', user: 'u', session: 's', documents: ['open', 'secret-id'] },
    };
    const subject = withAnswers(
      caseOf({ ...fields, model_outputs: [{ key: 'k', step: 'compress', text: 'Secret gist.' }] }),
      () => '{"choice": "math"}',
    );
    const shared = shareable(subject, engine);
    expect(JSON.stringify(shared)).not.toMatch(/secret/i);
    expect(planOf(shared)).toMatchObject({ digest: planOf(subject).digest, task: 'math' });
  });

  test('of format 1 opens, also as a mail program wraps it', async () => {
    const fragment =
      '#case=1.eJyrVsrNT0nNUbJSCixPzTPWtXBS0lEqKMrPLShRslJKLC7OLC5JzCtR0lEqLE0tLsnMz1OyUgrPqLRXqgUAQTYTiA';
    for (const written of [fragment, `${fragment.slice(0, 30)}%0D%0A${fragment.slice(30)}).`])
      expect(JSON.parse(await jsonOfFragment(written))).toEqual({
        model: 'Qwen3-8B',
        prompt: 'assistant',
        question: 'Why?',
      });
  });

  test('that is cut, newer, or swells past the limit is refused; one too long is not made', async () => {
    const bomb = deflateSync(Buffer.alloc(200 * 2 ** 20)).toString('base64url');
    const whole = await fragmentOf(JSON.stringify(example('runbook.yaml')));
    expect(await Promise.all([whole.slice(0, -20), '#case=', '#case=2.abc', `#case=1.${bomb}`].map(refusal))).toEqual([
      'broken_link',
      'broken_link',
      'newer_format',
      'too_large',
    ]);
    expect(await fragmentOf(Array.from({ length: 20_000 }, (_, n) => Math.sin(n)).join())).toBeUndefined();
  });
});

describe('masking', () => {
  test.each([
    ['메일은 kim.a+b@example.co.kr입니다', '메일은 EMAIL_1입니다'],
    [
      '010-1234-5678, 01012345678, +82 10 1234 5678, (415) 555-0134, 02-123-4567',
      'PHONE_1, PHONE_2, PHONE_3, PHONE_4, PHONE_5',
    ],
    ['900101-1234567 and 4111 1111 1111 1111', 'RESIDENT_1 and CARD_1'],
    [`sk-${'a1'.repeat(12)}, Bearer ${'x'.repeat(20)}, password: hunter22`, 'KEY_2, Bearer KEY_3, password: KEY_1'],
    ['postgres://app:pa55@db/x', 'postgres://app:KEY_1@db/x'],
    ['Kim met 김민수 in Kimpo', 'WORD_1 met WORD_2 in Kimpo'],
  ])('%s', (text, masked) => expect(new Masker(['kim', '김민수']).text(text)).toBe(masked));

  test('dates, amounts, versions and order numbers stay', () => {
    const text =
      '2026-04-01 09:30, 300,000원, assistant@2.1, 4111 1111 1111 1112, order 20260401-123, max_tokens: 4096, token: expired';
    expect(new Masker().text(text)).toBe(text);
  });

  test('keeps access, summaries and helper answers in force', async () => {
    const subject = example('long-conversation.yaml');
    const shared = await opened(subject, new Masker(['Dana', 'u-31', 'venues']));
    expect(JSON.stringify(shared)).not.toMatch(/Dana|u-31|venues/);
    expect(planOf(shared).task).toBe('analysis');
    expect(planOf(shared).decisions.find(({ id }) => id === 'running-summary').outcome).toBe('kept');
  });

  test('changes only the texts of a request', () => {
    const request =
      '{"model": "Qwen3-8B", "temperature": 1.0, "messages": [{"role": "user", "content": "\\uba54\\uc77c\\na@b.com"}]}';
    expect(shareable({ format: 1, request }, engine, new Masker(['user'])).request).toBe(
      request.replace(/"\\uba.*com"/, '"메일\\nEMAIL_1"'),
    );
  });
});
