// The path that loaded models take, held to the conformance ids by giving it Qwen3's own template and vocabulary.
import { expect, test } from 'vitest';
import { planCase } from '../../lib/assembly/engine';
import { findModel } from '../../lib/case/models';
import { conformanceSet, SETS } from '../../lib/testing/conformance';
import { engine } from '../../lib/testing/engine';
import { buildTokenizer, templateText, TEST_MODELS } from '../../lib/testing/models';
import { definitionSchema } from '../../lib/tokenizer/definition';

const { tokenizer } = buildTokenizer(definitionSchema.parse(JSON.parse(TEST_MODELS['test/Coder']()['tokenizer.json'])));

test.each(SETS)('%s: the Jinja template and the general tokenizer give the expected ids and layers', (name) => {
  const hybrid = conformanceSet(name).filter(
    ({ request }) => findModel(JSON.parse(request).model).template === 'hybrid',
  );
  expect(hybrid.length).toBeGreaterThan(100);
  for (const { request, ids } of hybrid) {
    const { prompt, plan } = planCase({ format: 1, request, chat_template: templateText('qwen3') }, engine);
    expect([...tokenizer.tokenize(prompt.text).ids], request).toEqual(ids);
    const { layers } = planCase({ format: 1, request }, engine).plan;
    // The braces around a tool call are the template's here, and the message's in the built-in format.
    expect({ ...plan.layers, history: 0, template: 0 }, request).toEqual({ ...layers, history: 0, template: 0 });
  }
});
