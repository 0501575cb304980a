import { describe, expect, test } from 'vitest';
import { planCase } from '../assembly/engine';
import { caseText } from '../case/case-text';
import { withStandIn } from '../case/edits';
import { problemOf } from '../case/input-error';
import { engine, planRequest, tokenizer } from '../testing/engine';
import { ANSWER, LOGS, PASSAGE, REQUEST, SECRET, USAGE } from '../testing/logs';
import { recording } from '../testing/model-server';
import { casesIn } from './entries';

async function read(text) {
  const cases = [];
  for await (const found of casesIn([Buffer.from(text)], tokenizer)) {
    try {
      cases.push(found.use((subject) => withStandIn(subject, REQUEST.model)));
    } catch (error) {
      cases.push(problemOf(error));
    }
  }
  return cases;
}
const promptOf = (subject) => planCase(subject, engine).prompt.text;
const noticesOf = async (log) => planCase((await read(JSON.stringify(log)))[0], engine).plan.notices;
const expected = planRequest(REQUEST).prompt.text;

const SAVINGS = {
  'a BOM': (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'blank lines': (text) => `\n\n${text}\n\n`,
  'a Markdown fence': (text) => `\`\`\`\n${text}\n\`\`\`\n`,
};

describe.each(Object.entries(LOGS))('%s', (_name, [log, holds]) => {
  const text = typeof log === 'string' ? log : JSON.stringify(log, null, 2);

  test('gives the prompt and what came of it, and no key', async () => {
    const cases = await read(text);
    expect(cases.map(promptOf)).toEqual([expected]);
    const { reply, usage, retrieved, gaps } = cases[0].logged ?? {};
    expect([reply?.content, usage, retrieved?.[0].text, gaps]).toEqual([
      holds.includes('reply') ? ANSWER : undefined,
      holds.includes('usage') ? USAGE : undefined,
      holds.includes('retrieved') ? PASSAGE : undefined,
      undefined,
    ]);
    expect(JSON.stringify(cases)).not.toContain(SECRET);
  });

  test.each(Object.keys(SAVINGS))('reads alike with %s', async (saving) => {
    const summary = (cases) => cases.map((subject) => [promptOf(subject), subject.logged?.reply]);
    expect(summary(await read(SAVINGS[saving](text)))).toEqual(summary(await read(text)));
  });

  test('as JSON Lines, a bad line is reported and the rest load', async () => {
    const line = JSON.stringify(log);
    const cases = await read(`${line}\n\n{"cut off\n${line}\n`);
    expect(cases.map((each) => each.place?.line ?? promptOf(each))).toEqual([expected, 3, expected]);
  });

  test('opens again whole once it is saved as a case', async () => {
    const cases = await read(text);
    expect(await read(caseText(cases[0]))).toEqual(cases);
  });
});

test.each([['as it is', (text) => text], ...Object.entries(SAVINGS)])('vLLM’s own log, %s', async (_name, save) => {
  const { requests, lines } = recording('vllm-log');
  const cases = await read(save(lines.join('\n')));
  expect(cases.map(promptOf)).toEqual(requests.map((request) => planRequest(request).prompt.text));
  expect(cases[0].logged).toMatchObject({
    window: 4096,
    reply: { reasoning: expect.stringContaining('This text'), finish_reason: 'length' },
  });
});

test('another maker’s model is counted with the chosen one, and labelled', async () => {
  const [subject] = await read(JSON.stringify({ ...REQUEST, model: 'gpt-4o' }));
  expect(planCase(subject, engine).plan).toMatchObject({ count_method: 'estimate', notices: [{ code: 'counted_as' }] });
});

test('a span that holds only a tool result says what it lacks', async () => {
  const attributes = {
    'gen_ai.request.model': REQUEST.model,
    'gen_ai.prompt.0.role': 'tool',
    'gen_ai.prompt.0.content': '15',
  };
  expect((await noticesOf({ attributes })).map(({ params }) => params.gap)).toEqual([
    'no_question',
    'no_tool_definitions',
  ]);
});

test('a key that the server quoted back is hidden', async () => {
  const [subject] = await read(
    JSON.stringify({ request: REQUEST, response: { error: { message: `Bad key: ${SECRET}` } } }),
  );
  expect(subject.logged.error).toBe('Bad key: ***');
});
