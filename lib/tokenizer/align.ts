// Offsets for a tokenizer that gives none, and whose tokens need not spell the text: it may add a space, swallow
// some, or drop a byte that it has no token for.
import type { Tokens } from './tokenizer';

const encoder = new TextEncoder();
/** How much dropped text is looked past. */
const MAX_SKIPPED_BYTES = 64;

function standsAt(text: Uint8Array, token: Uint8Array, at: number): boolean {
  for (let index = 0; index < token.length; index++) if (text[at + index] !== token[index]) return false;
  return true;
}

/** Where a token's bytes start and end, at or soon after `from`. One that is not there takes no room. */
function place(text: Uint8Array, token: Uint8Array, from: number): [start: number, end: number] {
  for (let at = from; at < from + MAX_SKIPPED_BYTES && at < text.length; at++) {
    if (standsAt(text, token, at)) return [at, at + token.length];
    if (token[0] === 0x20 && standsAt(text, token.subarray(1), at)) return [at, at + token.length - 1];
  }
  return [from, from];
}

export function aligned(text: string, ids: Uint32Array, bytesOf: (id: number) => Uint8Array | undefined): Tokens {
  const bytes = encoder.encode(text);
  const tokens = { ids, starts: new Uint32Array(ids.length), midCharacter: new Uint8Array(ids.length) };
  let [from, passed, offset, characterOffset] = [0, 0, 0, 0];
  ids.forEach((id, index) => {
    const [start, end] = place(bytes, bytesOf(id) ?? new Uint8Array(), from);
    for (; passed <= start && passed < bytes.length; passed++) {
      if (bytes[passed]! >> 6 === 2) continue;
      characterOffset = offset;
      offset += bytes[passed]! >= 0xf0 ? 2 : 1;
    }
    tokens.starts[index] = characterOffset;
    tokens.midCharacter[index] = Number(index > 0 && tokens.starts[index - 1] === characterOffset);
    from = end;
  });
  return tokens;
}
