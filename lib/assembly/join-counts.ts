import { LAYERS, type Layer } from '../case/plan';
import { tokenizePrompt } from '../chat/prompt-tokens';
import type { Piece } from '../chat/text';
import { detached, ENTRY_OVERHEAD_CHARS } from '../tokenizer/bounded-cache';
import type { Tokenizer } from '../tokenizer/tokenizer';

const MOST_CHARS = 2_000_000;

interface Step {
  layer?: Layer;
  /** The step for the same text in another layer. */
  sibling?: Step;
  next?: Map<string, Step>;
  counts?: number[];
}

const stepOf = (layer?: Layer, sibling?: Step): Step => ({ layer, sibling, next: undefined, counts: undefined });

/** Remembers the tokens of short runs of pieces, in a trie: one key for a run would be built and hashed on every use. */
export class JoinCounts {
  private root = stepOf();
  private chars = 0;

  constructor(private readonly tokenizer: Tokenizer) {}

  /** By index in LAYERS. */
  of(join: Piece[]): number[] {
    if (this.chars > MOST_CHARS) [this.root, this.chars] = [stepOf(), 0];
    let step = this.root;
    for (const part of join) step = this.after(step, part);
    if (step.counts) return step.counts;
    const { layers } = tokenizePrompt(this.tokenizer, join);
    return (step.counts = LAYERS.map((layer) => layers[layer]));
  }

  private after(step: Step, { text, layer }: Piece): Step {
    const first = (step.next ??= new Map<string, Step>()).get(text);
    for (let known = first; known; known = known.sibling) if (known.layer === layer) return known;
    const added = stepOf(layer, first);
    step.next.set(detached(text), added);
    // A step may hold a Map, which weighs several entries.
    this.chars += text.length + 4 * ENTRY_OVERHEAD_CHARS;
    return added;
  }
}
