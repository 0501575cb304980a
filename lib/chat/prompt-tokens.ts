import { noTokens, type LayerTokens } from '../case/plan';
import type { Tokenizer, Tokens } from '../tokenizer/tokenizer';
import { piecesOf, type Source, type SourcedText } from './text';

/** A stretch of the prompt with one source. Ends are exclusive. */
export interface Span extends Source {
  start: number;
  end: number;
  tokenStart: number;
  tokenEnd: number;
}

/** The prompt that the model sees: its text, its tokens, and where each came from. */
export interface PromptTokens extends Tokens {
  text: string;
  spans: Span[];
  layers: LayerTokens;
  markers: Tokenizer['markers'];
}

/** The first token that starts at or after a text offset. */
export function tokenAtOrAfter(starts: Uint32Array, offset: number): number {
  let low = 0;
  let high = starts.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (starts[middle]! < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Tokenizes the whole text. A token belongs to the span of its first byte, so the layers add up exactly. */
export function tokenizePrompt(tokenizer: Tokenizer, sourced: SourcedText): PromptTokens {
  const pieces = piecesOf(sourced);
  const text = pieces.map((part) => part.text).join('');
  const { ids, starts, midCharacter } = tokenizer.tokenize(text);
  const spans: Span[] = [];
  const layers = noTokens();
  let start = 0;
  let tokenStart = 0;
  for (const { layer, block, text: pieceText } of pieces) {
    const end = start + pieceText.length;
    const tokenEnd = tokenAtOrAfter(starts, end);
    const previous = spans.at(-1);
    if (previous?.layer === layer && previous.block === block) [previous.end, previous.tokenEnd] = [end, tokenEnd];
    else spans.push({ layer, block, start, end, tokenStart, tokenEnd });
    layers[layer] += tokenEnd - tokenStart;
    start = end;
    tokenStart = tokenEnd;
  }
  return { ids, starts, midCharacter, text, spans, layers, markers: tokenizer.markers };
}
