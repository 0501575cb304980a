import { isByteLevel, type Definition } from './definition';

const encoder = new TextEncoder();

/** Byte-level vocabularies write a printable byte as itself, and the others as U+0100 onwards, in order. */
const BYTE_OF_CHARACTER = new Map<string, number>();
for (let byte = 0, next = 0x100; byte < 0x100; byte++) {
  const isPrintable = byte > 0x20 && byte !== 0xad && (byte < 0x7f || byte > 0xa0);
  BYTE_OF_CHARACTER.set(String.fromCharCode(isPrintable ? byte : next++), byte);
}

/** The bytes that each token of a vocabulary stands for, worked out when they are first asked for. */
export class TokenBytes {
  private readonly spellings: string[] = [];
  private readonly known = new Map<number, Uint8Array>();
  private readonly isByteLevel: boolean;

  constructor(definition: Definition) {
    const { vocab } = definition.model;
    this.isByteLevel = isByteLevel(definition);
    if (Array.isArray(vocab)) this.spellings = vocab.map(([spelling]) => spelling);
    else for (const [spelling, id] of Object.entries(vocab)) this.spellings[id] = spelling;
    for (const { id, content } of definition.added_tokens) {
      this.spellings[id] = content;
      this.known.set(id, encoder.encode(content));
    }
  }

  get size(): number {
    return this.spellings.length;
  }

  of(id: number): Uint8Array | undefined {
    const spelling = this.spellings[id];
    if (spelling === undefined) return undefined;
    return this.known.get(id) ?? this.known.set(id, this.decode(spelling)).get(id);
  }

  /** The bytes that some token has directly before a space. A cut after one of them could part that token. */
  beforeSpaces(): Set<number> {
    const found = new Set<number>();
    this.spellings.forEach((spelling, id) => {
      if (!/[^][ Ġ▁]/.test(spelling)) return;
      this.of(id)!.forEach((byte, index, all) => all[index + 1] === 0x20 && found.add(byte));
    });
    return found;
  }

  private decode(spelling: string): Uint8Array {
    if (this.isByteLevel) return Uint8Array.from(spelling, (character) => BYTE_OF_CHARACTER.get(character) ?? 0x3f);
    const byte = /^<0x([\dA-F]{2})>$/.exec(spelling)?.[1];
    return byte ? Uint8Array.of(parseInt(byte, 16)) : encoder.encode(spelling.replaceAll('▁', ' '));
  }
}
