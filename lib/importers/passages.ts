// Cuts a long text into passages, because a block goes in whole or not at all.
import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { statementsOf } from '../relevance/sentences';

export interface Passage {
  heading?: string;
  text: string;
}

const MAX_PASSAGE_TOKENS = 400;
/** A fenced block is one paragraph, whatever it holds. Lines without end would overflow the regex engine's stack. */
const PARAGRAPH =
  /^ {0,3}(```|~~~)[^]*?(?:^ {0,3}\1[^\n]*|(?![^]))|^#{1,6} .*|^(?:(?!#{1,6} | {0,3}(?:```|~~~))[^\S\n]*\S.*(?:\n|$)){1,10000}/gm;
const HEADING = /^#{1,6} +(?! )((?:.*[^ #\n])?)[ #]*$/;

/** A passage ends at a heading or between paragraphs, and inside a paragraph only when that alone is too long. */
export function passagesOf(written: string, count: (text: string) => number): Passage[] {
  const source = written.replace(/\r\n?|[\u2028\u2029]/g, '\n');
  const passages: Passage[] = [];
  let heading: string | undefined;
  let open: { start: number; end: number; tokens: number } | undefined;
  const close = (): void => {
    if (open) passages.push({ heading, text: source.slice(open.start, open.end).trimEnd() });
    if (passages.length > LIMITS.blocks) throw new InputError('too_many', { maximum: LIMITS.blocks });
    open = undefined;
  };
  const add = (start: number, end: number): void => {
    const tokens = count(source.slice(start, end));
    if (open && open.tokens + tokens > MAX_PASSAGE_TOKENS) close();
    open = { start: open?.start ?? start, end, tokens: (open?.tokens ?? 0) + tokens };
  };

  let isHeadingUnused = false;
  for (const { 0: paragraph, 1: fence, index } of source.matchAll(PARAGRAPH)) {
    const title = HEADING.exec(paragraph)?.[1];
    if (title !== undefined) {
      close();
      // A heading with nothing under it belongs to the next.
      heading = isHeadingUnused ? `${heading} › ${title}` : title;
    } else if (fence || count(paragraph) <= MAX_PASSAGE_TOKENS) add(index, index + paragraph.length);
    else for (const [start, end] of statementsOf(paragraph)) add(index + start, index + end);
    isHeadingUnused = title !== undefined;
  }
  close();
  return isHeadingUnused ? [...passages, { text: heading! }] : passages;
}
