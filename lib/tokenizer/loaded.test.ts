import { PreTrainedTokenizer } from '@huggingface/transformers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { problemFrom } from '../testing/engine';
import { buildTokenizer, TEST_MODELS } from '../testing/models';
import { asRebuilt, definitionSchema, tokenizerConfigSchema, withConfig } from './definition';
import { FRAGMENTS } from './probes';
import { isQwen3Vocabulary } from './qwen3-fingerprint';
import { spell } from './spell';

function definitionOf(name) {
  const files = TEST_MODELS[name]();
  const config = tokenizerConfigSchema.parse(JSON.parse(files['tokenizer_config.json']));
  return { config, definition: withConfig(definitionSchema.parse(JSON.parse(files['tokenizer.json'])), config) };
}

const phi = definitionOf('test/Phi-3.5');
const DEFINITIONS = {
  'Qwen3.5’s pattern': () => definitionOf('test/Qwen3.5').definition,
  'Llama 3': () => definitionOf('test/Llama-3').definition,
  SentencePiece: () => phi.definition,
  'SentencePiece, rebuilt': () => asRebuilt(phi.definition, phi.config),
};

describe.each(Object.keys(DEFINITIONS))('%s', (name) => {
  const definition = DEFINITIONS[name]();
  const { tokenizer } = buildTokenizer(definition);
  const reference = new PreTrainedTokenizer(definition, {});
  // Beside a marker that swallows white space, the reference is wrong about these two.
  const fragments = FRAGMENTS.filter((each) => !name.startsWith('Sentence') || !'\ufeff\u0085'.includes(each));
  const atoms = [...fragments, ' ', ' ', '. ', '<', ...[...tokenizer.markers.keys()].slice(-5)];
  const texts = fc
    .array(fc.constantFrom(...atoms), { maxLength: 30, size: 'max' })
    .map((parts) => parts.join('').replace(/^ +/, ''));

  test('cuts, the cache and WASM change no id', () => {
    fc.assert(
      fc.property(texts, (text) => {
        const ids = reference.encode(text, { add_special_tokens: false });
        expect([...tokenizer.tokenize(text).ids]).toEqual(ids);
        const [first, last] = tokenizer.cuts.outermost(text) ?? [0, 0];
        const parts = [text.slice(0, first), text.slice(first, last), text.slice(last)];
        expect(parts.reduce((sum, part) => sum + tokenizer.count(part), 0)).toBe(ids.length);
      }),
      { numRuns: 1000 },
    );
  });

  test('each token starts where its text is', () => {
    const text = 'Hello,  교육비 😀 world';
    const { ids, starts, midCharacter } = tokenizer.tokenize(text);
    const wholes = [...ids.keys()].filter((index) => !midCharacter[index]);
    const shown = wholes.map((index, at) => text.slice(starts[index], starts[wholes[at + 1]]).trim());
    const spelled = wholes.map((index, at) => spell([...ids.slice(index, wholes[at + 1])], tokenizer).text);
    // A token may end inside a character, which is then shown with the next.
    const isWhole = (_, at) => !spelled[at].includes('\ufffd');
    expect(shown.filter(isWhole)).toEqual(spelled.filter(isWhole).map((each) => each.trim()));
    expect(shown.at(-1)).toBe('world');
  });

  test('there are cuts between words, without which planning is quadratic', () => {
    expect(tokenizer.cuts.outermost('one two three')).toEqual([3, 7]);
  });

  test('an endless run is refused', () => {
    expect(problemFrom(() => tokenizer.count('a'.repeat(600_000))).code).toBe('unbroken_run');
  });
});

test('WASM is used where it agrees with transformers.js, and only there', () => {
  const { definition } = definitionOf('test/Llama-3');
  expect(buildTokenizer(definition).usesWasm).toBe(true);
  // WASM merges by the vocabulary alone, so it joins pairs that these merges no longer do.
  const model = { ...definition.model, ignore_merges: false, merges: definition.model.merges.slice(0, 1000) };
  expect(buildTokenizer({ ...definition, model }).usesWasm).toBe(false);
});

test('a byte-level step takes U+FEFF for a symbol, as the Rust tokenizer does', () => {
  const pre_tokenizer = { type: 'ByteLevel', add_prefix_space: false, trim_offsets: true, use_regex: true };
  const { tokenizer } = buildTokenizer({ ...definitionOf('test/Llama-3').definition, pre_tokenizer });
  const idsOf = (text) => [...tokenizer.tokenize(text).ids];
  expect(idsOf('\n\n \ufeffa')).toEqual(['\n\n', ' \ufeff', 'a'].flatMap(idsOf));
});

test('Qwen3’s vocabulary is recognised, but not with another word pattern', () => {
  expect(isQwen3Vocabulary(definitionOf('test/Coder').definition)).toBe(true);
  expect(isQwen3Vocabulary(definitionOf('test/Qwen3.5').definition)).toBe(false);
});
