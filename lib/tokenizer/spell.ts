import type { Tokenizer, Tokens } from './tokenizer';

/** Tokens with the text that their offsets point into. */
export interface SpelledTokens extends Tokens {
  text: string;
  markers?: Tokenizer['markers'];
}

const REPLACEMENT = new TextEncoder().encode('\ufffd');

/** The text of ids as a model generated them, which need not be how that text would be tokenized, or be valid UTF-8. */
export function spell(ids: number[], tokenizer: Tokenizer): SpelledTokens {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const starts = new Uint32Array(ids.length);
  const midCharacter = new Uint8Array(ids.length);
  const known = new Map<number, Uint8Array>();
  let text = '';
  ids.forEach((id, index) => {
    const bytes = known.get(id) ?? tokenizer.bytesOf(id) ?? REPLACEMENT;
    known.set(id, bytes);
    const isContinuation = (bytes[0]! & 0xc0) === 0x80;
    if (isContinuation && index > 0) midCharacter[index] = 1;
    else text += decoder.decode();
    starts[index] = text.length;
    text += decoder.decode(bytes, { stream: true });
  });
  return {
    ids: Uint32Array.from(ids),
    starts,
    midCharacter,
    text: text + decoder.decode(),
    markers: tokenizer.markers,
  };
}
