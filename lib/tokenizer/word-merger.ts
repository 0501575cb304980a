import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { detached } from './bounded-cache';
import type { BytePairs } from './byte-pairs';
import { QWEN3_MARKERS } from './qwen3-markers';
import { partsAroundMarkers, splitWords } from './qwen3-words';

/** Past either of these, the remembered words are dropped before the next text. */
const MAX_WORDS = 250_000;
const MAX_IDS = 2_000_000;

/** Turns normalised texts into ids. WASM does the byte-pair merging, once for each distinct word. */
export class WordMerger {
  /** Word N's ids are `ids` from `bounds[N]` up to `bounds[N + 1]`. Markers are words too. */
  private numbers = new Map<string, number>();
  private ids: number[] = [];
  private bounds: number[] = [];

  constructor(private readonly pairs: BytePairs) {
    this.forget();
  }

  /** The ids of all the texts in one array, and where each text's end. */
  encode(texts: string[]): { ids: Uint32Array; ends: number[] } {
    // A text that was refused halfway leaves words that were numbered but never merged.
    const isTorn = this.bounds.length !== this.numbers.size + 1;
    if (isTorn || this.numbers.size > MAX_WORDS || this.ids.length > MAX_IDS) this.forget();
    const sequence: number[] = [];
    const newWords: string[] = [];
    const wordEnds = texts.map((text) => {
      partsAroundMarkers(text).forEach((part, index) =>
        this.number(index % 2 === 1 ? [part] : splitWords(part), sequence, newWords),
      );
      return sequence.length;
    });
    this.merge(newWords);

    const ids = new Uint32Array(this.lengthOf(sequence));
    let written = 0;
    const ends = wordEnds.map(
      (end, index) => (written = this.write(sequence, wordEnds[index - 1] ?? 0, end, ids, written)),
    );
    return { ids, ends };
  }

  private forget(): void {
    this.numbers = new Map([...QWEN3_MARKERS.keys()].map((marker, number) => [marker, number]));
    this.ids = [...QWEN3_MARKERS.values()];
    this.bounds = [...this.ids.keys(), this.ids.length];
  }

  private number(words: string[], sequence: number[], newWords: string[]): void {
    const { numbers } = this;
    for (let index = 0; index < words.length; index++) {
      const word = words[index]!;
      let number = numbers.get(word);
      if (number === undefined) {
        if (word.length > LIMITS.wordChars) throw new InputError('unbroken_run', { limit: LIMITS.wordChars });
        numbers.set(detached(word), (number = numbers.size));
        newWords.push(word);
      }
      sequence.push(number);
    }
  }

  /** One call for all new words, because crossing into WASM costs more than merging a word. */
  private merge(newWords: string[]): void {
    if (newWords.length === 0) return;
    const { ids, bounds } = this;
    const merged = this.pairs.merge(newWords);
    const start = ids.length;
    for (let index = 0; index < merged.ids.length; index++) ids.push(merged.ids[index]!);
    for (let index = 0; index < merged.ends.length; index++) bounds.push(start + merged.ends[index]!);
  }

  private lengthOf(sequence: number[]): number {
    const { bounds } = this;
    return sequence.reduce((length, word) => length + bounds[word + 1]! - bounds[word]!, 0);
  }

  private write(sequence: number[], from: number, to: number, target: Uint32Array, start: number): number {
    const { ids, bounds } = this;
    let written = start;
    for (let index = from; index < to; index++) {
      const word = sequence[index]!;
      for (let source = bounds[word]!; source < bounds[word + 1]!; source++) target[written++] = ids[source]!;
    }
    return written;
  }
}
