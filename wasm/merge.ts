// Byte-pair merging, in AssemblyScript. It needs a vocabulary in which token N is the Nth merge, so that the lowest id
// is the merge to make first, and the list of pairs is all that there is to load. lib/tokenizer/byte-pairs.ts lays out
// the memory.

const BYTES: u32 = 256;
const SLOT_BITS: u32 = 19;
const GONE: u32 = u32.MAX_VALUE;

export const SLOTS_BYTES: u32 = 4 << SLOT_BITS;

/** Two ids for each token, its halves. For the first 256, the byte that it is. */
let pairs: usize = 0;
/** A hash table of the tokens, by their halves. */
let slots: usize = 0;
const byteIds = memory.data(BYTES * 4);

function at(array: usize, index: u32): u32 {
  return load<u32>(array + (index << 2));
}

function put(array: usize, index: u32, value: u32): void {
  store<u32>(array + (index << 2), value);
}

/** The slot that holds the token with these halves, or else the empty one where it would be. */
function slotOf(left: u32, right: u32): u32 {
  let slot = ((left * 0x9e3779b1 + right) * 0x85ebca6b) >>> (32 - SLOT_BITS);
  for (let id = at(slots, slot); id != 0; id = at(slots, slot)) {
    if (at(pairs, 2 * id) == left && at(pairs, 2 * id + 1) == right) break;
    slot = (slot + 1) & ((1 << SLOT_BITS) - 1);
  }
  return slot;
}

/** Also writes each token's length in bytes to `lengths`. */
export function index(pairsAt: usize, tokens: u32, slotsAt: usize, lengths: usize): void {
  pairs = pairsAt;
  slots = slotsAt;
  for (let id: u32 = 0; id < tokens; id++) {
    const left = at(pairs, 2 * id);
    const right = at(pairs, 2 * id + 1);
    if (id < BYTES) put(byteIds, left, id);
    else put(slots, slotOf(left, right), id);
    store<u8>(lengths + id, id < BYTES ? 1 : load<u8>(lengths + left) + load<u8>(lengths + right));
  }
}

/** The possible merges, as a binary heap of the token that each makes and its place. */
let queue: usize = 0;
let queued: u32 = 0;

function offer(left: u32, right: u32, place: u32): void {
  const id = at(slots, slotOf(left, right));
  if (id == 0) return;
  const entry = (u64(id) << 32) | place;
  let child = ++queued;
  for (; child > 1 && load<u64>(queue + ((child >> 1) << 3)) > entry; child >>= 1)
    store<u64>(queue + (child << 3), load<u64>(queue + ((child >> 1) << 3)));
  store<u64>(queue + (child << 3), entry);
}

function takeFirst(): u64 {
  const first = load<u64>(queue, 8);
  const last = load<u64>(queue + (queued-- << 3));
  let parent: u32 = 1;
  for (let child: u32 = 2; child <= queued; child <<= 1) {
    if (child < queued && load<u64>(queue + (child << 3), 8) < load<u64>(queue + (child << 3))) child++;
    if (load<u64>(queue + (child << 3)) >= last) break;
    store<u64>(queue + (parent << 3), load<u64>(queue + (child << 3)));
    parent = child;
  }
  store<u64>(queue + (parent << 3), last);
  return first;
}

/** Writes a word's ids to `ids`, which has room for one a byte, and gives their number. */
function mergeWord(word: usize, length: u32, ids: usize, scratch: usize): u32 {
  const next = scratch;
  const previous = scratch + (length << 2);
  queue = scratch + (length << 3);
  for (let place: u32 = 0; place < length; place++) {
    put(ids, place, at(byteIds, load<u8>(word + place)));
    put(next, place, place + 1);
    put(previous, place, place - 1);
    if (place > 0) offer(at(ids, place - 1), at(ids, place), place - 1);
  }
  while (queued > 0) {
    const entry = takeFirst();
    const id = u32(entry >> 32);
    const place = u32(entry);
    const right = at(next, place);
    // An earlier merge may have taken either half.
    if (right == length || at(ids, place) != at(pairs, 2 * id) || at(ids, right) != at(pairs, 2 * id + 1)) continue;
    const after = at(next, right);
    put(ids, place, id);
    put(ids, right, GONE);
    put(next, place, after);
    if (place > 0) offer(at(ids, at(previous, place)), id, at(previous, place));
    if (after == length) continue;
    put(previous, after, place);
    offer(id, at(ids, after), place);
  }
  let count: u32 = 0;
  for (let place: u32 = 0; place < length; place = at(next, place)) put(ids, count++, at(ids, place));
  return count;
}

/** `text` is the words in UTF-8, one after another. `sizes` holds each one's UTF-16 length, and is given where its ids end. */
export function merge(text: usize, sizes: usize, words: u32, ids: usize, scratch: usize): void {
  let written: u32 = 0;
  for (let word: u32 = 0; word < words; word++) {
    let length: u32 = 0;
    for (let units = at(sizes, word); units > 0;) {
      const lead = load<u8>(text + length);
      length += lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
      units -= lead < 0xf0 ? 1 : 2;
    }
    written += mergeWord(text, length, ids + (written << 2), scratch);
    put(sizes, word, written);
    text += length;
  }
}
