import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

type Hash = ReturnType<typeof sha256.create>;

const PART_CHARS = 8192;
/** A longer text is not worth holding on to. */
const MAX_REMEMBERED_PARTS = 256;

/** The last long text in parts, with the hash's state after each. An edit leaves all before it as it was. */
let remembered: { part: string; after: Hash }[] = [];

const encoder = new TextEncoder();
const scratch = new Uint8Array(3 * (PART_CHARS + 1));
const bytesOfPart = (part: string): Uint8Array => scratch.subarray(0, encoder.encodeInto(part, scratch).written);

/** SHA-256 in hex. Not `crypto.subtle`, which a page on plain HTTP lacks. */
export function digestOf(text: string): string {
  if (text.length < 2 * PART_CHARS || text.length > MAX_REMEMBERED_PARTS * PART_CHARS)
    return bytesToHex(sha256(utf8ToBytes(text)));
  const parts: typeof remembered = [];
  let isSame = true;
  for (let start = 0; start < text.length;) {
    // A part does not end inside a surrogate pair.
    const end = start + PART_CHARS + Number(text.codePointAt(start + PART_CHARS - 1)! > 0xffff);
    const part = text.slice(start, (start = end));
    const known = remembered[parts.length];
    isSame &&= known?.part === part;
    const after = isSame ? known!.after : (parts.at(-1)?.after.clone() ?? sha256.create()).update(bytesOfPart(part));
    parts.push({ part, after });
  }
  remembered = parts;
  return bytesToHex(parts.at(-1)!.after.clone().digest());
}
