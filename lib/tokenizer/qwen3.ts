import { BoundedCache } from './bounded-cache';
import type { BytePairs } from './byte-pairs';
import { locateTokens, mapToOriginal } from './offsets';
import { qwen3Cuts, splitLines } from './qwen3-cuts';
import { QWEN3_MARKERS } from './qwen3-markers';
import { normaliseAroundMarkers, partsAroundMarkers } from './qwen3-words';
import type { Tokenizer, Tokens } from './tokenizer';
import { WordMerger } from './word-merger';

const LINE_CACHE_CHARS = 6_000_000;
/** Up to here a loop copies faster than a subarray is made. */
const SHORT_LINE_TOKENS = 48;

/** A line's tokens, as a stretch of those that were made in the same call: an array for each line would cost more. */
interface Line {
  batch: Tokens;
  from: number;
  to: number;
}

/** Qwen3's tokenizer. Lines are cached, so an edit costs only the line that it touches. */
export class Qwen3Tokenizer implements Tokenizer {
  readonly markers = QWEN3_MARKERS;
  readonly cuts = qwen3Cuts;
  private readonly lines = new BoundedCache<Line>(LINE_CACHE_CHARS);
  private readonly words: WordMerger;

  /** Of each token, by id. */
  private readonly byteLengths: Uint8Array;

  constructor(private readonly pairs: BytePairs) {
    this.words = new WordMerger(pairs);
    this.byteLengths = new Uint8Array(pairs.lengths.length + QWEN3_MARKERS.size);
    this.byteLengths.set(pairs.lengths);
    for (const [marker, id] of QWEN3_MARKERS) this.byteLengths[id] = marker.length;
  }

  count(text: string): number {
    return tokensIn(this.linesOf(splitLines(text)));
  }

  tokenize(text: string): Tokens {
    const texts = splitLines(text);
    const lines = this.linesOf(texts);
    const length = tokensIn(lines);
    const tokens = {
      ids: new Uint32Array(length),
      starts: new Uint32Array(length),
      midCharacter: new Uint8Array(length),
    };
    let [token, offset] = [0, 0];
    lines.forEach((line, index) => {
      copyLine(line, tokens, token, offset);
      token += line.to - line.from;
      offset += texts[index]!.length;
    });
    return tokens;
  }

  bytesOf(id: number): Uint8Array | undefined {
    if (id in this.pairs.lengths) return Uint8Array.from(this.pairs.bytesOf(id));
    const [marker] = [...QWEN3_MARKERS].find(([, markerId]) => markerId === id) ?? [];
    return marker === undefined ? undefined : new TextEncoder().encode(marker);
  }

  private linesOf(texts: string[]): Line[] {
    const known = texts.map((text) => this.lines.get(text));
    const unseen = texts.filter((_, index) => !known[index]);
    if (unseen.length === 0) return known as Line[];

    const normalised = unseen.map(normaliseAroundMarkers);
    const { ids, ends } = this.words.encode(normalised);
    const batch = { ids, starts: new Uint32Array(ids.length), midCharacter: new Uint8Array(ids.length) };
    const made = unseen.map((text, index) => {
      const line = { batch, from: ends[index - 1] ?? 0, to: ends[index]! };
      locateTokens(normalised[index]!, batch, line.from, line.to, this.byteLengths);
      if (normalised[index] !== text) mapToOriginal(partsAroundMarkers(text), batch, line.from, line.to);
      return this.lines.set(text, line);
    });
    let next = 0;
    return known.map((line) => line ?? made[next++]!);
  }
}

const tokensIn = (lines: Line[]): number => lines.reduce((sum, { from, to }) => sum + to - from, 0);

function copyLine(
  { batch, from, to }: Line,
  { ids, starts, midCharacter }: Tokens,
  firstToken: number,
  offset: number,
): void {
  const length = to - from;
  if (length > SHORT_LINE_TOKENS) {
    ids.set(batch.ids.subarray(from, to), firstToken);
    midCharacter.set(batch.midCharacter.subarray(from, to), firstToken);
  } else {
    for (let at = 0; at < length; at++) {
      ids[firstToken + at] = batch.ids[from + at]!;
      midCharacter[firstToken + at] = batch.midCharacter[from + at]!;
    }
  }
  const own = batch.starts;
  for (let at = 0; at < length; at++) starts[firstToken + at] = own[from + at]! + offset;
}
