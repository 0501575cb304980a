// The first two steps of Qwen3's tokenizer, NFC and the word pattern, held to the Unicode versions that Hugging Face's
// Rust tokenizer (and so vLLM) uses. JavaScript engines know newer ones.
import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { markerPattern, QWEN3_MARKERS } from './qwen3-markers';

/** Its NFC is Unicode 9's: later combining marks, and later scripts that compose, pass through untouched. */
const UNKNOWN_TO_NFC =
  /([\u{7fd}\u{897}-\u{89f}\u{8ca}-\u{8d3}\u{9fe}\u{c3c}\u{d3b}\u{d3c}\u{eba}\u{1715}\u{1abf}-\u{1aff}\u{1df6}-\u{1dfa}\u{a82c}\u{105c0}-\u{105ff}\u{10d00}-\u{10faf}\u{11070}\u{1133b}\u{11380}-\u{113ff}\u{1145e}\u{11800}-\u{11aaf}\u{11d00}-\u{11f5f}\u{16100}-\u{1613f}\u{16d40}-\u{16d7f}\u{16ff0}\u{16ff1}\u{1e08f}-\u{1e6ff}])/u;

/** Its pattern is Unicode 16's, where these letters and digits of Unicode 17 are unassigned. */
const NEWER = String.raw`[\u{88f}\u{c5c}\u{cdc}\u{a7ce}\u{a7cf}\u{a7d2}\u{a7d4}\u{a7f1}\u{10940}-\u{10959}\u{10ec5}-\u{10ec7}\u{11db0}-\u{11de9}\u{16ea0}-\u{16ed3}\u{16ff2}-\u{16ff6}\u{187f8}-\u{187ff}\u{18d09}-\u{18d1e}\u{18d80}-\u{18df2}\u{1e6c0}-\u{1e6ff}\u{2b73a}-\u{2b73f}\u{2cea2}-\u{2cead}\u{323b0}-\u{33479}]`;
const LETTER = String.raw`[\p{L}--${NEWER}]`;
const NUMBER = String.raw`[\p{N}--${NEWER}]`;
const SPACE = String.raw`\p{White_Space}`;

const WORD = new RegExp(
  [
    // U+017F, the long s, matches "s" when case is ignored.
    String.raw`'(?:[sS\u017ftTmMdD]|[rRvV][eE]|[lL][lL])`,
    String.raw`[^\r\n${LETTER}${NUMBER}]?${LETTER}+`,
    NUMBER,
    String.raw` ?[^${SPACE}${LETTER}${NUMBER}]+[\r\n]*`,
    String.raw`${SPACE}*[\r\n]+`,
    `${SPACE}+(?![^${SPACE}])`,
    `${SPACE}+`,
  ].join('|'),
  'gv',
);

export function normalise(text: string): string {
  if (text.normalize('NFC') === text) return text;
  return text
    .split(UNKNOWN_TO_NFC)
    .map((part, index) => (index % 2 === 0 ? part.normalize('NFC') : part))
    .join('');
}

export function splitWords(text: string): string[] {
  try {
    return text.match(WORD) ?? [];
  } catch {
    // The regex engine runs out of stack on a word of several million characters.
    throw new InputError('unbroken_run', { limit: LIMITS.wordChars });
  }
}

const MARKER = markerPattern(QWEN3_MARKERS);

/** The text between markers at even positions, and the markers at odd ones. */
export function partsAroundMarkers(text: string): string[] {
  return text.includes('<') ? text.split(MARKER) : [text];
}

const STACKED_MARKS = new RegExp(String.raw`\p{M}{${LIMITS.stackedMarks}}`, 'uy');

/** NFC sorts a character's marks in quadratic time. Looking only every so often still meets any pile of twice the limit. */
export function refusePiledMarks(text: string): void {
  for (let offset = LIMITS.stackedMarks; offset < text.length; offset += LIMITS.stackedMarks) {
    STACKED_MARKS.lastIndex = offset;
    if (STACKED_MARKS.test(text)) throw new InputError('piled_marks', { limit: LIMITS.stackedMarks });
  }
}

/** Markers are split off before NFC, which could otherwise merge a marker's bracket with what follows it. */
export function normaliseAroundMarkers(text: string): string {
  refusePiledMarks(text);
  return text.normalize('NFC') === text ? text : partsAroundMarkers(text).map(normalise).join('');
}
