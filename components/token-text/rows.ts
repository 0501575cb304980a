// Breaks tokens into rows of known height, so that any place in a long prompt can be drawn without laying out the rest.
import type { SpelledTokens } from '@/lib/tokenizer/spell';

export type TokenMode = 'text' | 'ids';

/** Tokens `start` to `end`, exclusive. */
export interface TokenRange {
  start: number;
  end: number;
}

/** Advances at 13px, in hundredths of a pixel. Past Latin they are upper bounds: a row may end early, but does not overflow. */
const [MONO, HANGUL, WIDE, EMOJI_HALF, ID_PADDING] = [782, 1140, 1320, 900, 1050];
/** By UTF-16 unit. A table, since all of a long prompt is measured at each keystroke. */
const ADVANCES = new Uint16Array(0x10000)
  .fill(WIDE)
  .fill(MONO, 0x20, 0x7f)
  .fill(HANGUL, 0xac00, 0xd7a4)
  .fill(EMOJI_HALF, 0xd800, 0xe000);
const NEWLINE = 0x0a;

const graphemes = new Intl.Segmenter();

const isHangul = (code: number): boolean => code >= 0xac00 && code <= 0xd7a3;
const isPlain = (code: number): boolean =>
  code < 0x300 || isHangul(code) || (code >= 0x4e00 && code <= 0x9fff) || (code >= 0x2010 && code <= 0x2027);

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
    const to = (mode === 'ids' ? endOfIdRow : endOfTextRow)(tokens, from, end, Math.floor(100 * widthPx));
    rows.push({ start: from, end: to });
    from = to;
  }
  return rows;
}

const endsLine = (tokens: SpelledTokens, token: number): boolean =>
  tokens.text.charCodeAt(offsetOf(tokens, token + 1) - 1) === NEWLINE && !tokens.midCharacter[token + 1];

function endOfIdRow(tokens: SpelledTokens, start: number, end: number, width: number): number {
  for (let token = start, used = 0; token < end; token++) {
    used += String(tokens.ids[token]).length * MONO + ID_PADDING;
    if (used > width && token > start) return token;
    if (endsLine(tokens, token)) return token + 1;
  }
  return end;
}

function endOfTextRow(tokens: SpelledTokens, start: number, end: number, width: number): number {
  const { text, starts } = tokens;
  const limit = end < starts.length ? starts[end]! : text.length;
  for (let offset = starts[start]!, token = start, used = 0; offset < limit; offset++) {
    const code = text.charCodeAt(offset);
    used += ADVANCES[code]!;
    if (used <= width && code !== NEWLINE) continue;
    while (token + 1 < end && starts[token + 1]! <= offset) token++;
    if (used > width) return token > start ? startOfCharacter(tokens, token, start) : start + 1;
    if (offset + 1 === offsetOf(tokens, token + 1) && endsLine(tokens, token)) return token + 1;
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
