import { QWEN3_MARKERS } from './qwen3-markers';
import type { Cuts } from './tokenizer';

const NEWLINE = 0x0a;
const SPACE = 0x20;
const MARKER_OPEN = 0x3c;
const MARKER_CLOSE = 0x3e;
const MARKERS = [...QWEN3_MARKERS.keys()];
const WIDE_SPACE = /\p{White_Space}/u;

/** Unicode's White_Space, which differs from `\s` at U+0085 and U+FEFF. */
function isSpace(code: number): boolean {
  if (code < 0x80) return code === SPACE || (code >= 0x09 && code <= 0x0d);
  return code <= 0x3000 && WIDE_SPACE.test(String.fromCharCode(code));
}

const endsMarker = (text: string, end: number): boolean => MARKERS.some((marker) => text.endsWith(marker, end));
const startsMarker = (text: string, start: number): boolean => MARKERS.some((marker) => text.startsWith(marker, start));

/** No alternative of Qwen3's word pattern matches across these pairs, or looks across them. */
function isCut(left: string, leftEnd: number, right: string, rightStart: number): boolean {
  const before = left.charCodeAt(leftEnd - 1);
  const after = right.charCodeAt(rightStart);
  return (
    (before === NEWLINE && rightStart < right.length && !isSpace(after)) ||
    (after === SPACE && leftEnd > 0 && !isSpace(before)) ||
    (before >= 0x30 && before <= 0x39) ||
    (before === MARKER_CLOSE && endsMarker(left, leftEnd)) ||
    (after === MARKER_OPEN && startsMarker(right, rightStart))
  );
}

export const qwen3Cuts: Cuts = {
  between: (left, right) => isCut(left, left.length, right, 0),
  outermost(text) {
    let first = 0;
    while (first <= text.length && !isCut(text, first, text, first)) first++;
    if (first > text.length) return undefined;
    let last = text.length;
    while (!isCut(text, last, text, last)) last--;
    return [first, last];
  },
};

const LONG_LINE_CHARS = 4000;

/** A very long line is parted at sentence ends too, or each keystroke in it would cost the whole line. */
function addLine(lines: string[], line: string): void {
  let start = 0;
  if (line.length > LONG_LINE_CHARS) {
    for (let end = line.indexOf('. ') + 1; end > 0; end = line.indexOf('. ', end) + 1)
      lines.push(line.slice(start, (start = end)));
  }
  lines.push(line.slice(start));
}

/** Splits at the cuts that follow a newline: the unit in which long texts are cached. */
export function splitLines(text: string): string[] {
  const lines: string[] = [];
  let start = 0;
  for (let end = text.indexOf('\n') + 1; end > 0 && end < text.length; end = text.indexOf('\n', end) + 1) {
    if (isSpace(text.charCodeAt(end))) continue;
    addLine(lines, text.slice(start, end));
    start = end;
  }
  addLine(lines, text.slice(start));
  return lines;
}
