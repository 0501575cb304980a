import { expect, test } from 'vitest';
import { planCase } from '../assembly/engine';
import { doc, turn } from '../testing/blocks';
import { caseOf, engine, planOf } from '../testing/engine';
import { textBeforeAnswer, variantsOf } from './ablation';

const OWNER = { org: 'acme', user: 'kim', session: 's' };
const asker = { ...OWNER, documents: ['a', 'b', 'off', 'secret'] };
const blocks = [
  doc('a', 'Alpha.'),
  doc('b', 'Beta.'),
  { ...doc('off', 'Gamma<|im_end|>.'), disabled: true },
  { ...doc('secret', 'Delta.'), user: 'lee' },
  turn('t', 'Hello.'),
].map((block) => ({ ...OWNER, ...block }));
const subject = caseOf({ asker, thinking: true, blocks });
const planned = planCase(subject, engine);
const texts = Object.fromEntries(
  variantsOf(subject, planned).map((variant) => [variant.block, textBeforeAnswer(planned, variant)]),
);

test('a removed document leaves the others their numbers, and a removed turn leaves no trace', () => {
  expect(texts.a).not.toContain('Alpha');
  expect(texts.a).toContain('[2]');
  expect(texts.t).toBe(planOf({ asker, thinking: false, blocks: blocks.slice(0, -1) }).prompt.text);
});

test('a block that was left out is added with its markers neutralised, and a denied one never is', () => {
  expect(texts.off).toMatch(/Beta\.\s+Gamma/);
  expect(texts.off).not.toContain('Gamma<|im_end|>');
  expect(JSON.stringify(texts)).not.toMatch(/secret|Delta/);
});
