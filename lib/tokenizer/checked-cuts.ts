// Cuts for any tokenizer: before a marker, and before a space that ends a word. Each kind is used only if the
// vocabulary allows it and probes bear it out.
import { stepsOf, type Definition } from './definition';
import { FRAGMENTS, sameIds, type Encode } from './probes';
import type { TokenBytes } from './token-bytes';
import type { Cuts } from './tokenizer';

const SPACE = 0x20;
const WHITE = /[\p{White_Space}\p{C}▁]/u;

export interface CheckedCuts extends Cuts {
  /** Parts a text at cuts, about a sentence at a time: the unit in which it is cached. */
  split(text: string): string[];
}

const addsUp = (encode: Encode, left: string, right: string): boolean =>
  sameIds(encode(left + right), [...encode(left), ...encode(right)]);

/** Whether a character ends a word for good when a space follows it. */
function wordEnds(definition: Definition, bytes: TokenBytes, encode: Encode): (character: string) => boolean {
  const glued = bytes.beforeSpaces();
  // Such a token swallows the spaces after it.
  for (const { id, rstrip } of definition.added_tokens) if (rstrip) glued.add(bytes.of(id)!.at(-1)!);
  const gluesWide = [...glued].some((byte) => byte >= 0x80);
  const ends = (character: string): boolean =>
    !WHITE.test(character) && !(character < '\x80' ? glued.has(character.charCodeAt(0)) : gluesWide);
  const isLocal = stepsOf(definition.normalizer).every(
    ({ type, content }) => type === 'NFC' || type === 'Prepend' || (type === 'Replace' && content === '▁'),
  );
  const holds = (left: string): boolean =>
    !ends(left.at(-1)!) || ['', ...FRAGMENTS].every((right) => addsUp(encode, left, ` ${right}`));
  return isLocal && definition.model.type === 'BPE' && FRAGMENTS.every(holds) ? ends : () => false;
}

/** The markers that start afresh, whatever stands before them, by their first two characters. */
function freshMarkers({ added_tokens }: Definition, encode: Encode): Map<string, string[]> {
  const inner = new Set(added_tokens.flatMap(({ content }) => content.slice(1).split('')));
  const fresh = added_tokens.filter(
    ({ content, lstrip, normalized, single_word }) =>
      /^[<[]./.test(content) && !inner.has(content[0]!) && !lstrip && !normalized && !single_word,
  );
  const [first] = fresh;
  const holds = first && FRAGMENTS.every((side) => addsUp(encode, side, first.content + side));
  const byOpening = new Map<string, string[]>();
  for (const { content } of holds ? fresh : []) {
    const opening = content.slice(0, 2);
    (byOpening.get(opening) ?? byOpening.set(opening, []).get(opening)!).push(content);
  }
  return byOpening;
}

export function checkedCuts(definition: Definition, bytes: TokenBytes, encode: Encode): CheckedCuts {
  const endsWord = wordEnds(definition, bytes, encode);
  const markers = freshMarkers(definition, encode);
  const isCut = (before: string | undefined, text: string, at: number): boolean => {
    if (text.charCodeAt(at) === SPACE) return before !== undefined && endsWord(before);
    if (text[at] !== '<' && text[at] !== '[') return false;
    return !!markers.get(text.slice(at, at + 2))?.some((marker) => text.startsWith(marker, at));
  };
  return {
    between: (left, right) => isCut(left.at(-1), right, 0),
    outermost(text) {
      let [first, last] = [0, text.length - 1];
      while (first <= last && !isCut(text[first - 1], text, first)) first++;
      if (first > last) return undefined;
      while (!isCut(text[last - 1], text, last)) last--;
      return [first, last];
    },
    split(text) {
      const parts: string[] = [];
      let start = 0;
      for (const { index, 0: found } of text.matchAll(/[<[]|[.。] |\n[^ \n<[]{1,200} /g)) {
        const at = index + found.length - 1;
        if (at > start && isCut(text[at - 1], text, at)) parts.push(text.slice(start, (start = at)));
      }
      return [...parts, text.slice(start)];
    },
  };
}
