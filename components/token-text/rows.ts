// Breaks tokens into rows of known height, so that any place in a long prompt can be drawn without laying out the rest.
import type { SpelledTokens } from '@/lib/tokenizer/spell';

export type TokenMode = 'text' | 'ids';

/** Tokens `start` to `end`, exclusive. */
export interface TokenRange {
  start: number;
  end: number;
}

/** Advances at 13px. Past Latin they are upper bounds: a row may end early, but does not overflow. */
const MONO_PX = 7.82;
const HANGUL_PX = 11.4;
const WIDE_PX = 13.2;
const EMOJI_HALF_PX = 9;
const ID_PADDING_PX = 10.5;

const graphemes = new Intl.Segmenter();

const isHangul = (code: number): boolean => code >= 0xac00 && code <= 0xd7a3;
const isPlain = (code: number): boolean =>
  code < 0x300 || isHangul(code) || (code >= 0x4e00 && code <= 0x9fff) || (code >= 0x2010 && code <= 0x2027);

function advanceOf(code: number): number {
  if (code >= 0x20 && code < 0x7f) return MONO_PX;
  if (isHangul(code)) return HANGUL_PX;
  return code >= 0xd800 && code <= 0xdfff ? EMOJI_HALF_PX : WIDE_PX;
}

export const offsetOf = ({ starts, text }: SpelledTokens, token: number): number => starts[token] ?? text.length;

/** Whether a token starts inside what a reader sees as one character: mid-byte, at an accent, or in a joined emoji. */
function continuesCharacter(tokens: SpelledTokens, token: number): boolean {
  if (tokens.midCharacter[token]) return true;
  const { text } = tokens;
  const offset = offsetOf(tokens, token);
  if (
    token === 0 ||
    (isPlain(text.charCodeAt(offset)) && isPlain(text.charCodeAt(offset - 1))) ||
    text[offset - 1] === '>'
  )
    return false;
  // The segmenter is slow on long texts, so it sees only the neighbourhood.
  const from = Math.max(0, offset - 64);
  const found = graphemes.segment(text.slice(from, offset + 2)).containing(offset - from);
  return found !== undefined && found.index !== offset - from;
}

export function breakIntoRows(
  tokens: SpelledTokens,
  { start, end }: TokenRange,
  widthPx: number,
  mode: TokenMode,
): TokenRange[] {
  const rows: TokenRange[] = [];
  for (let from = start; from < end;) {
    const to = endOfRow(tokens, from, end, widthPx, mode === 'ids');
    rows.push({ start: from, end: to });
    from = to;
  }
  return rows;
}

function endOfRow(tokens: SpelledTokens, start: number, end: number, widthPx: number, showsIds: boolean): number {
  const { text, ids, starts, midCharacter } = tokens;
  let used = 0;
  let offset = starts[start]!;
  for (let token = start; token < end; token++) {
    const isLast = token + 1 === starts.length;
    const to = isLast ? text.length : starts[token + 1]!;
    if (showsIds) used += String(ids[token]).length * MONO_PX + ID_PADDING_PX;
    else for (; offset < to; offset++) used += advanceOf(text.charCodeAt(offset));
    if (used > widthPx && token > start) return showsIds ? token : startOfCharacter(tokens, token, start);
    if (to > 0 && text.charCodeAt(to - 1) === 0x0a && (isLast || !midCharacter[token + 1])) return token + 1;
  }
  return end;
}

/** One character as wide as a row is broken after all. */
function startOfCharacter(tokens: SpelledTokens, token: number, rowStart: number): number {
  let cut = token;
  while (cut > rowStart && continuesCharacter(tokens, cut)) cut--;
  return cut > rowStart ? cut : token;
}

/** A row's tokens, grouped so that no character is torn. */
export function cellsOf(tokens: SpelledTokens, { start, end }: TokenRange, mode: TokenMode): TokenRange[] {
  const cells: TokenRange[] = [];
  for (let token = start; token < end; token++) {
    if (mode === 'text' && token > start && continuesCharacter(tokens, token)) cells.at(-1)!.end++;
    else cells.push({ start: token, end: token + 1 });
  }
  return cells;
}

/** All the tokens of the character that a token is part of. */
export function cellAround(tokens: SpelledTokens, token: number, maxTokens = 32): TokenRange {
  let [start, end] = [token, token + 1];
  while (start > 0 && end - start < maxTokens / 2 && continuesCharacter(tokens, start)) start--;
  while (end < tokens.ids.length && end - start < maxTokens && continuesCharacter(tokens, end)) end++;
  return { start, end };
}
