// The WASM merger of wasm/merge.ts, with a vocabulary in its memory.

interface Merger {
  memory: WebAssembly.Memory;
  SLOTS_BYTES: WebAssembly.Global;
  index(pairs: number, tokens: number, slots: number, lengths: number): void;
  merge(text: number, sizes: number, words: number, ids: number, scratch: number): void;
}

const PAGE_BYTES = 65_536;
/** Below this lies the module's own data. */
const PAIRS_AT = 4096;
const SINGLE_BYTES = 256;
const BYTES_A_UNIT = 3;
/** For each byte of a word: two links, and up to three merges in the queue. */
const SCRATCH_A_BYTE = 32;

const aligned = (offset: number): number => Math.ceil(offset / 8) * 8;
const encoder = new TextEncoder();

export class BytePairs {
  /** Of each token, in bytes. */
  readonly lengths: Uint8Array;
  private readonly pairs: DataView;
  private readonly freeAt: number;
  private readonly wasm: Merger;

  /** `pairs` holds each token's two halves as little-endian 32-bit ids. */
  constructor(instance: WebAssembly.Instance, pairs: Uint8Array) {
    this.wasm = instance.exports as unknown as Merger;
    this.pairs = new DataView(pairs.buffer, pairs.byteOffset, pairs.length);
    const tokens = pairs.length / 8;
    const slotsAt = PAIRS_AT + pairs.length;
    this.freeAt = slotsAt + this.wasm.SLOTS_BYTES.value;
    const memory = this.memoryOf(this.freeAt + tokens);
    new Uint8Array(memory).set(pairs, PAIRS_AT);
    this.wasm.index(PAIRS_AT, tokens, slotsAt, this.freeAt);
    this.lengths = new Uint8Array(memory, this.freeAt, tokens).slice();
  }

  private memoryOf(bytes: number): ArrayBuffer {
    const { memory } = this.wasm;
    if (bytes > memory.buffer.byteLength) memory.grow(Math.ceil((bytes - memory.buffer.byteLength) / PAGE_BYTES));
    return memory.buffer;
  }

  /** The ids of all the words, and where each word's end. Both are good until the next call. */
  merge(words: string[]): { ids: Uint32Array; ends: Uint32Array } {
    // Two lone surrogates must not meet.
    const text = words.map((word) => word.toWellFormed()).join('');
    const longest = words.reduce((most, { length }) => Math.max(most, length), 0);
    const textAt = this.freeAt + 4 * words.length;
    const idsAt = aligned(textAt + BYTES_A_UNIT * text.length);
    const scratchAt = aligned(idsAt + 4 * BYTES_A_UNIT * text.length);
    const memory = this.memoryOf(scratchAt + SCRATCH_A_BYTE * (BYTES_A_UNIT * longest + 1));
    const ends = new Uint32Array(memory, this.freeAt, words.length);
    for (let index = 0; index < words.length; index++) ends[index] = words[index]!.length;
    encoder.encodeInto(text, new Uint8Array(memory, textAt, idsAt - textAt));
    this.wasm.merge(textAt, this.freeAt, words.length, idsAt, scratchAt);
    return { ends, ids: new Uint32Array(memory, idsAt, ends.at(-1) ?? 0) };
  }

  bytesOf(id: number): number[] {
    const half = (which: number): number => this.pairs.getUint32(8 * id + 4 * which, true);
    return id < SINGLE_BYTES ? [half(0)] : [...this.bytesOf(half(0)), ...this.bytesOf(half(1))];
  }
}
