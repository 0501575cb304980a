// A template's strings. They keep their sources through every cut and join, which is what gives each token its layer.
import { framing, isPiece, piece, piecesOf, type SourcedText } from '../text';

export class Traced {
  constructor(
    readonly text: string,
    readonly parts: SourcedText,
    /** Passed through `safe`, after which `+` escapes the HTML in what is added to it. */
    readonly isMarkup = false,
  ) {}
}

/** A bare string is the template's own. */
export type Str = string | Traced;

export const isStr = (value: unknown): value is Str => typeof value === 'string' || value instanceof Traced;
export const plain = (text: Str): string => (typeof text === 'string' ? text : text.text);
export const partsOf = (text: Str): SourcedText => (typeof text === 'string' ? framing(text) : text.parts);

export const isUnattributed = (text: Str): boolean =>
  typeof text === 'string' || (isPiece(text.parts) && text.parts.layer === 'template' && !text.parts.block);

export function traced(parts: SourcedText): Traced {
  const pieces = piecesOf(parts);
  return new Traced(
    pieces.reduce((text, part) => text + part.text, ''),
    pieces,
  );
}

export function joined(texts: Str[], separator: Str = ''): Str {
  const all = separator === '' ? texts : texts.flatMap((text, index) => (index > 0 ? [separator, text] : [text]));
  const text = all.reduce<string>((sum, each) => sum + plain(each), '');
  return all.every((each) => typeof each === 'string') ? text : new Traced(text, all.map(partsOf));
}

/** By UTF-16 offsets. */
export function cut(text: Str, from: number, to = plain(text).length): Str {
  if (typeof text === 'string') return text.slice(from, to);
  if (from === 0 && to >= text.text.length) return text;
  let end = 0;
  const pieces = piecesOf(text.parts).map((part) => {
    const start = end;
    end += part.text.length;
    return start >= from && end <= to
      ? part
      : piece(part.text.slice(Math.max(0, from - start), Math.max(0, to - start)), part);
  });
  return new Traced(text.text.slice(from, to), pieces);
}

/** For a change that treats each character on its own. */
export function mapped(text: Str, change: (text: string) => string): Str {
  if (typeof text === 'string') return change(text);
  return traced(piecesOf(text.parts).map((part) => piece(change(part.text), part)));
}

/** Python's white space, which has U+001C to U+001F and U+0085, and lacks U+FEFF. */
const SPACE = /[\p{White_Space}\x1c-\x1f]/u;

export function stripped(text: Str, sides: 'left' | 'right' | 'both', characters?: string): Str {
  const whole = plain(text);
  const goes = (at: number): boolean =>
    characters === undefined ? SPACE.test(whole[at]!) : characters.includes(whole[at]!);
  let [from, to] = [0, whole.length];
  while (sides !== 'right' && from < to && goes(from)) from++;
  while (sides !== 'left' && to > from && goes(to - 1)) to--;
  return cut(text, from, to);
}

/** Python's `split`, or `rsplit`. A negative `most` is no limit. */
export function split(text: Str, separator: string | undefined, most = -1, isFromRight = false): Str[] {
  if (separator === '') throw new Error('empty separator');
  const source = separator === undefined ? stripped(text, most < 0 ? 'both' : isFromRight ? 'right' : 'left') : text;
  const whole = plain(source);
  const gaps: [number, number][] = [];
  if (separator === undefined)
    for (const { index, 0: gap } of whole.matchAll(new RegExp(`${SPACE.source}+`, 'gu')))
      gaps.push([index, index + gap.length]);
  else
    for (let at = whole.indexOf(separator); at >= 0; at = whole.indexOf(separator, at + separator.length))
      gaps.push([at, at + separator.length]);
  const used = most < 0 ? gaps : isFromRight ? gaps.slice(Math.max(0, gaps.length - most)) : gaps.slice(0, most);
  const found = [...used, undefined].map((gap, index) => cut(source, used[index - 1]?.[1] ?? 0, gap?.[0]));
  return separator === undefined ? found.filter((part) => plain(part) !== '') : found;
}

export function replaced(text: Str, old: string, written: Str, most = -1): Str {
  if (old === '') return joined(['', ...charactersOf(text), ''], written);
  const parts = split(text, old, most);
  if (parts.length === 1) return text;
  // What is written in the midst of one source's text is that source's.
  const [only, second] = piecesOf(partsOf(text));
  const whole = joined(parts, written);
  return typeof text === 'string' || second || !only ? whole : traced(piece(plain(whole), only));
}

export function charactersOf(text: Str): Str[] {
  if (typeof text === 'string') return [...text];
  return piecesOf(text.parts).flatMap((part) => [...part.text].map((each) => new Traced(each, piece(each, part))));
}

const PAIR = /[\ud800-\udbff][\udc00-\udfff]/g;

/** Python counts code points. */
export const lengthOf = (text: Str): number => plain(text).length - (plain(text).match(PAIR)?.length ?? 0);

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&#34;', "'": '&#39;' };

export const asMarkup = (text: Str): Traced => new Traced(plain(text), partsOf(text), true);
export const isMarkup = (text: Str): boolean => text instanceof Traced && text.isMarkup;
export const escaped = (text: Str): Str =>
  isMarkup(text) ? text : asMarkup(mapped(text, (each) => each.replace(/[&<>"']/g, (found) => ENTITIES[found]!)));
