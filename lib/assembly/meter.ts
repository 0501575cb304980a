import { LAYERS, noTokens, type Layer, type LayerTokens } from '../case/plan';
import { piece, Rope, type Piece, type SourcedText } from '../chat/text';
import { BoundedCache } from '../tokenizer/bounded-cache';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { JoinCounts } from './join-counts';

/** Counts a rendered request by layer. Every meter gives what tokenizing the whole text gives. */
export interface Meter {
  measure(text: SourcedText): LayerTokens;
}

/** A text around its outermost cuts: what lies between them counts the same whatever is joined on. */
interface Trimmed {
  head: string;
  innerTokens: number;
  tail: string;
}

/** The same for a run of pieces. Until it meets a cut it has no `head`, and all of it is `open`. */
interface Tally {
  head?: Piece[];
  /** By index in LAYERS. */
  inner: number[];
  open: Piece[];
}

const LAYER_INDEX = Object.fromEntries(LAYERS.map((layer, index) => [layer, index])) as Record<Layer, number>;
const NO_COUNTS = LAYERS.map(() => 0);
const PIECE_CACHE_CHARS = 8_000_000;

/**
 * Counts add up across cuts, so only the few characters around each join need tokenizing again, and a rope that was
 * measured before costs nothing. Trying a block therefore takes the same time however many are already in.
 */
export class IncrementalMeter implements Meter {
  private readonly pieces = new BoundedCache<Trimmed | null>(PIECE_CACHE_CHARS);
  private readonly joins: JoinCounts;

  constructor(private readonly tokenizer: Tokenizer) {
    this.joins = new JoinCounts(tokenizer);
  }

  measure(text: SourcedText): LayerTokens {
    const tally = this.tally(text);
    this.count(tally.head ?? [], tally.inner);
    this.count(tally.open, tally.inner);
    const layers = noTokens();
    LAYERS.forEach((layer, index) => (layers[layer] = tally.inner[index]!));
    return layers;
  }

  private tally(text: SourcedText): Tally {
    const tally: Tally = { head: undefined, inner: NO_COUNTS.slice(), open: [] };
    this.add(tally, text);
    return tally;
  }

  private add(tally: Tally, text: SourcedText): void {
    if (Array.isArray(text)) for (const part of text) this.add(tally, part);
    else if (text instanceof Rope) this.addRope(tally, text);
    else if (text.text) this.addPiece(tally, text);
  }

  private addRope(tally: Tally, rope: Rope): void {
    if (rope.measured?.by !== this) rope.measured = { by: this, count: this.tally(rope.parts) };
    const known = rope.measured.count as Tally;
    if (known.head) {
      for (const part of known.head) this.extend(tally, part);
      this.cut(tally);
      addInto(tally.inner, known.inner);
    }
    for (const part of known.open) this.extend(tally, part);
  }

  private addPiece(tally: Tally, part: Piece): void {
    const trimmed = this.trim(part.text);
    if (!trimmed) return this.extend(tally, part);
    if (trimmed.head) this.extend(tally, piece(trimmed.head, part));
    this.cut(tally);
    tally.inner[LAYER_INDEX[part.layer]]! += trimmed.innerTokens;
    if (trimmed.tail) tally.open.push(piece(trimmed.tail, part));
  }

  private trim(text: string): Trimmed | null {
    const known = this.pieces.get(text);
    if (known !== undefined) return known;
    const cuts = this.tokenizer.cuts.outermost(text);
    if (!cuts) return this.pieces.set(text, null);
    const innerTokens = this.tokenizer.count(text.slice(...cuts));
    return this.pieces.set(text, { head: text.slice(0, cuts[0]), innerTokens, tail: text.slice(cuts[1]) });
  }

  private extend(tally: Tally, part: Piece): void {
    const last = tally.open.at(-1);
    if (last && this.tokenizer.cuts.between(last.text, part.text)) this.cut(tally);
    tally.open.push(part);
  }

  private cut(tally: Tally): void {
    if (tally.head) this.count(tally.open, tally.inner);
    else tally.head = tally.open;
    tally.open = [];
  }

  /** Adds the tokens of pieces that lie between two cuts. */
  private count(join: Piece[], counts: number[]): void {
    if (join.length > 0) addInto(counts, this.joins.of(join));
  }
}

function addInto(sums: number[], counts: number[]): void {
  for (let index = 0; index < counts.length; index++) sums[index]! += counts[index]!;
}
