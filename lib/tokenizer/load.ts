import { BytePairs } from './byte-pairs';
import { Qwen3Tokenizer } from './qwen3';
import { splitWords } from './qwen3-words';

export const TOKENIZER_FILES = ['merge.wasm', 'qwen3.pairs'] as const;
/** kitoken is for other models' tokenizers, and is read only when one is loaded. */
export type TokenizerFile = (typeof TOKENIZER_FILES)[number] | 'kitoken.wasm';

/** Starts the tokenizer from its files in `public/tokenizer`, however the host reads them. */
export async function loadTokenizer(
  read: (file: TokenizerFile) => Promise<Uint8Array<ArrayBuffer>>,
): Promise<Qwen3Tokenizer> {
  const reading = Promise.all([read('qwen3.pairs'), read('merge.wasm').then((wasm) => WebAssembly.instantiate(wasm))]);
  // The word pattern is compiled on first use, once for Latin-1 text and once for the rest. Better while waiting.
  for (const text of ['a', '가']) splitWords(text);
  const [pairs, { instance }] = await reading;
  return new Qwen3Tokenizer(new BytePairs(instance, pairs));
}
