import { LAYERS, type Layer } from '../case/plan';
import { tokenizePrompt } from '../chat/prompt-tokens';
import type { Piece } from '../chat/text';
import { detached, ENTRY_OVERHEAD_CHARS } from '../tokenizer/bounded-cache';
import type { Tokenizer } from '../tokenizer/tokenizer';

/** Room for the joins of a case of a million tokens. */
const MOST_CHARS = 8_000_000;

/** Pieces with no cut between them, as the last of them and the join before it. Equal joins are one object. */
export interface Join extends Piece {
  before: Join | undefined;
  /** The first piece's text. */
  opening: string;
  next: Map<string, Join> | undefined;
  /** The join that differs only in its last piece's layer. */
  sibling: Join | undefined;
  counts: number[] | undefined;
}

export function piecesIn(join: Join): Piece[] {
  const pieces: Piece[] = [];
  for (let part: Join | undefined = join; part; part = part.before) pieces.push(part);
  return pieces.reverse();
}

/** Remembers the tokens of joins, in a trie: one key for a join would be built and hashed on every use. */
export class JoinCounts {
  private firsts = new Map<string, Join>();
  private chars = 0;

  constructor(private readonly tokenizer: Tokenizer) {}

  /** By index in LAYERS. */
  of(join: Join): number[] {
    return (join.counts ??= this.count(join));
  }

  private count(join: Join): number[] {
    const { layers } = tokenizePrompt(this.tokenizer, piecesIn(join));
    return LAYERS.map((layer) => layers[layer]);
  }

  extended(before: Join | undefined, given: string, layer: Layer): Join {
    const choices = before ? (before.next ??= new Map<string, Join>()) : this.firsts;
    const sibling = choices.get(given);
    for (let known = sibling; known; known = known.sibling) if (known.layer === layer) return known;
    const text = detached(given);
    const join = { text, layer, before, opening: before?.opening ?? text, next: undefined, sibling, counts: undefined };
    choices.set(text, join);
    // A join may hold a Map, which weighs several entries.
    this.chars += text.length + 4 * ENTRY_OVERHEAD_CHARS;
    if (this.chars > MOST_CHARS) [this.firsts, this.chars] = [new Map(), 0];
    return join;
  }
}
