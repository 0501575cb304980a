import { digestOf } from '../case/digest';
import { stepsOf, type Definition } from './definition';
import { QWEN3_MARKERS } from './qwen3-markers';

/** A test holds this to Qwen3's `tokenizer.json`. */
const QWEN3_FINGERPRINT = 'abfbf6e91e1e6ab2aa8ffab59463bf362a7c8b58fbba530edd33b30cb30b2cde';

/** Of all that decides a text's ids, however the file is laid out. */
export function fingerprintOf({ added_tokens, normalizer, pre_tokenizer, model }: Definition): string {
  const steps = [...stepsOf(normalizer), ...stepsOf(pre_tokenizer)];
  return digestOf(
    JSON.stringify([
      added_tokens.map(({ id, content, lstrip, rstrip, single_word }) => [id, content, lstrip, rstrip, single_word]),
      steps.map(({ type, pattern, behavior, add_prefix_space, use_regex }) => [
        type,
        pattern,
        behavior,
        add_prefix_space,
        use_regex,
      ]),
      model.vocab,
      Array.isArray(model.merges) && model.merges.map((merge) => [merge].flat().join(' ')),
      !!model.ignore_merges,
    ]),
  );
}

/** Fine-tunes of Qwen3, and its relatives, can use the built-in tokenizer, which is faster. */
export const isQwen3Vocabulary = (definition: Definition): boolean =>
  definition.added_tokens.length === QWEN3_MARKERS.size && fingerprintOf(definition) === QWEN3_FINGERPRINT;
