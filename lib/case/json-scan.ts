// Finds values in JSON that is known to be valid. It leaps from quote to quote, where a parser reads every character.
import { closingQuote } from './quotes';

/** A value of an array or an object. Ends are exclusive. */
export interface Member {
  key: string | number;
  /** Of its key, if it has one. */
  memberStart: number;
  start: number;
  end: number;
}

const QUOTE = 0x22;
const SIGNIFICANT = /[^\s,:]/g;
const STRUCTURE = /["[\]{}]/g;
const LITERAL_END = /[\s,\]}]|$/g;

function find(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}

export const nextToken = (text: string, from: number): number => find(SIGNIFICANT, text, from);

const endOfString = (text: string, start: number): number => Math.min(closingQuote(text, start) + 1, text.length);

export function endOfValue(text: string, start: number): number {
  if (text.charCodeAt(start) === QUOTE) return endOfString(text, start);
  if (text[start] !== '[' && text[start] !== '{') return Math.max(start + 1, find(LITERAL_END, text, start));
  let [at, depth] = [start, 0];
  do {
    at = find(STRUCTURE, text, at);
    if (text.charCodeAt(at) === QUOTE) at = endOfString(text, at);
    else depth += '[{'.includes(text[at++] ?? ']') ? 1 : -1;
  } while (depth > 0 && at < text.length);
  return at;
}

export function stringAt(text: string, start: number, end: number): string {
  const inner = text.slice(start + 1, end - 1);
  return inner.includes('\\') ? JSON.parse(text.slice(start, end)) : inner;
}

/** Of the value at `start`. Anything but an array or an object has none. */
export function* membersOf(text: string, start = nextToken(text, 0)): Generator<Member> {
  const isObject = text[start] === '{';
  if (!isObject && text[start] !== '[') return;
  for (let at = nextToken(text, start + 1), index = 0; at < text.length && !']}'.includes(text[at]!); index++) {
    const keyEnd = isObject ? endOfString(text, at) : at;
    const valueStart = nextToken(text, keyEnd);
    const end = endOfValue(text, valueStart);
    yield { key: isObject ? stringAt(text, at, keyEnd) : index, memberStart: at, start: valueStart, end };
    at = nextToken(text, end);
  }
}
