import { LAYERS, layerTokensOf, type Layer, type LayerTokens } from '../case/plan';
import { Rope, type Piece, type SourcedText } from '../chat/text';
import { BoundedCache } from '../tokenizer/bounded-cache';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { JoinCounts, piecesIn, type Join } from './join-counts';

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

/** The same for a run of pieces. Until it meets a cut, all of it is `open`. */
interface Tally {
  hasCut: boolean;
  head: Join | undefined;
  /** By index in LAYERS. */
  inner: number[];
  open: Join | undefined;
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
    this.count(tally.head, tally.inner);
    this.count(tally.open, tally.inner);
    return layerTokensOf(tally.inner);
  }

  private tally(text: SourcedText): Tally {
    const tally: Tally = { hasCut: false, head: undefined, inner: NO_COUNTS.slice(), open: undefined };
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
    if (known.hasCut) {
      this.addJoin(tally, known.head);
      this.cut(tally);
      addInto(tally.inner, known.inner);
    }
    this.addJoin(tally, known.open);
  }

  private addPiece(tally: Tally, { text, layer }: Piece): void {
    const trimmed = this.trim(text);
    if (!trimmed) return this.extend(tally, text, layer);
    if (trimmed.head) this.extend(tally, trimmed.head, layer);
    this.cut(tally);
    tally.inner[LAYER_INDEX[layer]]! += trimmed.innerTokens;
    if (trimmed.tail) this.extend(tally, trimmed.tail, layer);
  }

  private addJoin(tally: Tally, join: Join | undefined): void {
    if (!join) return;
    this.cutIfParted(tally, join.opening);
    if (!tally.open) tally.open = join;
    else if (!join.before) tally.open = this.joins.extended(tally.open, join.text, join.layer);
    else for (const { text, layer } of piecesIn(join)) tally.open = this.joins.extended(tally.open, text, layer);
  }

  private trim(text: string): Trimmed | null {
    const known = this.pieces.get(text);
    if (known !== undefined) return known;
    const cuts = this.tokenizer.cuts.outermost(text);
    if (!cuts) return this.pieces.set(text, null);
    const innerTokens = this.tokenizer.count(text.slice(...cuts));
    return this.pieces.set(text, { head: text.slice(0, cuts[0]), innerTokens, tail: text.slice(cuts[1]) });
  }

  private extend(tally: Tally, text: string, layer: Layer): void {
    this.cutIfParted(tally, text);
    tally.open = this.joins.extended(tally.open, text, layer);
  }

  private cutIfParted(tally: Tally, next: string): void {
    if (tally.open && this.tokenizer.cuts.between(tally.open.text, next)) this.cut(tally);
  }

  private cut(tally: Tally): void {
    if (tally.hasCut) this.count(tally.open, tally.inner);
    else tally.head = tally.open;
    tally.hasCut = true;
    tally.open = undefined;
  }

  private count(join: Join | undefined, counts: number[]): void {
    if (join) addInto(counts, this.joins.of(join));
  }
}

function addInto(sums: number[], counts: number[]): void {
  for (let index = 0; index < counts.length; index++) sums[index]! += counts[index]!;
}
