// Makes a tokenizer from its definition. This file is loaded on demand, because it brings in transformers.js.
import { PreTrainedTokenizer } from '@huggingface/transformers';
import { initSync, Kitoken } from 'kitoken/web';
import { isByteLevel, markersOf, stepsOf, type Definition } from './definition';
import { LoadedTokenizer } from './loaded';
import { probeTexts, sameIds, type Encode } from './probes';
import { TokenBytes } from './token-bytes';
import type { Tokenizer } from './tokenizer';
import { swallower, withoutOwnWhiteSpace } from './white-space';

/** WASM takes seconds to read a larger SentencePiece vocabulary, such as Gemma's, and then disagrees on it. */
const MAX_SENTENCEPIECE_TOKENS = 100_000;

function agreeingWasm(definition: Definition, bytes: TokenBytes, reference: Encode): Encode | undefined {
  if (definition.model.type !== 'BPE' || (!isByteLevel(definition) && bytes.size > MAX_SENTENCEPIECE_TOKENS))
    return undefined;
  try {
    const wasm = Kitoken.from_tokenizers(new TextEncoder().encode(JSON.stringify(definition)));
    const encode: Encode = (text) => wasm.encode(text, true);
    const probes = probeTexts(bytes, [...markersOf(definition).keys()]);
    if (probes.every((text) => sameIds(encode(text), reference(text)))) return encode;
    wasm.free();
  } catch {
    // It does not know every kind of tokenizer, and the reference does.
  }
  return undefined;
}

/**
 * Llama 2's kind of tokenizer puts a space before every text, so it would have no cuts, and planning would take
 * minutes. A text that starts with a space is therefore read as following a word, as it does at a cut.
 */
function withoutPrefixAtCuts({ normalizer }: Definition, encode: Encode): Encode {
  if (!stepsOf(normalizer).some(({ type }) => type === 'Prepend')) return encode;
  const { length } = encode('a');
  return (text) => (text.startsWith(' ') ? [...encode(`a${text}`)].slice(length) : encode(text));
}

export function buildTokenizer(
  definition: Definition,
  kitokenWasm: Uint8Array,
): { tokenizer: Tokenizer; usesWasm: boolean } {
  const given = withoutOwnWhiteSpace(definition);
  initSync({ module: kitokenWasm });
  const transformers = new PreTrainedTokenizer(given, {});
  const reference: Encode = (text) => transformers.encode(text, { add_special_tokens: false });
  const bytes = new TokenBytes(definition);
  const wasm = agreeingWasm(given, bytes, reference);
  const swallow = swallower(definition);
  const encode = withoutPrefixAtCuts(definition, (text) => (wasm ?? reference)(swallow(text)));
  return { tokenizer: new LoadedTokenizer(definition, bytes, encode), usesWasm: wasm !== undefined };
}
