import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planCase } from '../assembly/engine';
import { withCase } from '../importers/read-input';
import { awkwardCase, seeded } from '../testing/arbitraries';
import { doc } from '../testing/blocks';
import { caseOf, engine, exampleText, problemFrom } from '../testing/engine';
import { newBlock, withBlockField, withBlocks, withSwapped } from './block-edits';
import { parseCase } from './case';
import { caseText } from './case-text';
import { withValue } from './paths';

const read = (text) => withCase({ text, line: 1 }, (subject) => subject);

test('swapping two neighbours changes the order tried by just that, whatever the priorities', () => {
  const tried = (subject) => planCase(subject, engine).plan.decisions.map(({ id }) => id);
  const priorities = fc.array(fc.option(fc.nat(3), { nil: undefined }), { minLength: 2, maxLength: 6 });
  fc.assert(
    fc.property(priorities, fc.nat(), (given, pick) => {
      const subject = caseOf({
        blocks: given.map((priority, index) => doc(`d${(index * 5) % 7}`, `${index}`, { priority })),
      });
      const order = tried(subject);
      const at = pick % (order.length - 1);
      const siblings = order.map((id) => subject.blocks.findIndex((block) => block.id === id));
      expect(tried(withSwapped(subject, siblings, at))).toEqual(order.toSpliced(at, 2, order[at + 1], order[at]));
    }),
    seeded(500),
  );
});

test.each(['document', 'history', 'summary', 'tool', 'guideline', 'tool_result'])(
  'a new %s is one that the asker may see',
  (kind) => {
    const example = read(exampleText);
    const { subject, added } = withBlocks(example, [newBlock(example, kind)]);
    expect(planCase(subject, engine).plan.decisions.map(({ id }) => id)).toContain(added[0].id);
  },
);

test('a field is checked as in a file, and what refers to a renamed block follows it', () => {
  const subject = caseOf({
    blocks: [doc('a', 'x'), doc('b', 'y', { supersedes: 'a' }), { id: 's', kind: 'summary', text: '', made_from: 'a' }],
  });
  expect(withBlockField(subject, 0, 'expires', '1 April 2026').blocks[0].expires).toBe('2026-04-01');
  expect(problemFrom(() => withBlockField(subject, 0, 'id', 'b')).code).toBe('repeated_id');
  expect(withBlockField(subject, 0, 'id', 'c').blocks.slice(1)).toMatchObject([
    { supersedes: ['c'] },
    { made_from: ['c'] },
  ]);
});

test('a case as YAML reads back the same, from nothing or over any earlier text', () => {
  const plain = (subject) => JSON.parse(JSON.stringify(subject));
  fc.assert(
    fc.property(awkwardCase, awkwardCase, (first, second) => {
      const [earlier, subject] = [parseCase(first), parseCase(second)];
      expect(plain(read(caseText(earlier)))).toEqual(plain(earlier));
      expect(plain(read(caseText(subject, caseText(earlier))))).toEqual(plain(subject));
    }),
    seeded(150),
  );
});

test('comments survive an edit, and go with their block', () => {
  const text = `# Top\nmodel: Qwen3-8B # mine\nprompt: assistant\nquestion: 007\nblocks:\n  - { id: a, kind: document, text: A }\n  # About b\n  - { id: b, kind: document, text: B }\n`;
  const subject = read(text);
  const edited = { ...withValue(subject, ['model'], 'Qwen3-4B'), blocks: [...subject.blocks, doc('c', 'C')].reverse() };
  expect(caseText(edited, text)).toMatch(/^# Top\nmodel: Qwen3-4B # mine\n[^]*id: c[^]*# About b\n.*id: b[^]*id: a/);
  expect(read(caseText(edited, text))).toEqual(edited);
});

test.each(readdirSync('public/examples'))('the example %s is ready, with nothing left to run or ignore', (file) => {
  const { plan, calls } = planCase(read(readFileSync(`public/examples/${file}`, 'utf8')), engine);
  expect({ status: plan.status, notices: plan.notices, calls }).toEqual({ status: 'ready', notices: [], calls: [] });
});
