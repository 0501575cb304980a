// In two places, transformers.js goes by JavaScript's white space, which differs from the Rust tokenizer's at U+0085
// and U+FEFF. These take that work away from it.
import { stepsOf, type Definition } from './definition';
import { markerPattern } from './qwen3-markers';

const SPACE = String.raw`\p{White_Space}`;
/** The pattern that a byte-level step has built in. Given as a step of its own, it is read as Rust reads it. */
const GPT2_WORDS = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;

/** Removes the white space that added tokens swallow. */
export function swallower({ added_tokens }: Definition): (text: string) => string {
  const [before, after] = (['lstrip', 'rstrip'] as const).map((side) => {
    const swallowing = new Map(added_tokens.filter((token) => token[side]).map(({ content, id }) => [content, id]));
    return swallowing.size > 0 ? markerPattern(swallowing).source : undefined;
  });
  const patterns = [before && `(?<!${SPACE})${SPACE}+${before}`, after && `${after}${SPACE}+`].flatMap((source) =>
    source ? new RegExp(source, 'gu') : [],
  );
  return (text) => patterns.reduce((rest, pattern) => rest.replace(pattern, '$1'), text);
}

/** The same tokenizer, for text that has been through `swallower`. */
export function withoutOwnWhiteSpace(definition: Definition): Definition {
  const split = { type: 'Split', pattern: { Regex: GPT2_WORDS }, behavior: 'Isolated', invert: false };
  const pretokenizers = stepsOf(definition.pre_tokenizer).flatMap((step) =>
    step.type === 'ByteLevel' && step.use_regex !== false && !step.add_prefix_space
      ? [split, { ...step, use_regex: false }]
      : step,
  );
  return {
    ...definition,
    added_tokens: definition.added_tokens.map((token) => ({ ...token, lstrip: false, rstrip: false })),
    pre_tokenizer: pretokenizers.includes(split) ? { type: 'Sequence', pretokenizers } : definition.pre_tokenizer,
  };
}
