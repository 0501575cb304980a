import { findNodeAtLocation, parseTree, type ParseError } from 'jsonc-parser';
import { tooLarge, tooManyLines } from '../case/file-text';
import { InputError } from '../case/input-error';
import { checkJsonExtent } from '../case/json-extent';
import { LIMITS } from '../case/limits';
import { ageCaches } from '../tokenizer/bounded-cache';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { lineBatches } from './lines';
import { LogReader } from './logs/registry';
import { isVllmLine, RequestLines } from './logs/vllm-log';
import { foundIn, type Entry, type Found } from './read-input';

/** How many non-blank lines are looked at to tell JSON Lines from one document. */
const LINES_TO_DECIDE = 4;

const OPENS_DOCUMENT = /^\s*(?:<\|im_start\||curl\s|\{|\[\s*(?:[{[]|$))/;
const OPENS_VALUE = /^\s*[{["]/;

function isWholeValue(line: string): boolean {
  try {
    if (!OPENS_VALUE.test(line)) return false;
    checkJsonExtent(line);
    return JSON.parse(line) !== undefined;
  } catch {
    return false;
  }
}

/** Inside one document, a whole value is never followed by another's opening: a comma would come between. */
function opensJsonLines(lines: string[]): boolean {
  const [previous = '', latest = ''] = lines.slice(-2);
  const atMargin = lines.length === 2 || !/^\s/.test(previous);
  const followsBrokenLine =
    lines.length === 2 &&
    /^\{.*[^[,:\s]\s*$/s.test(previous) &&
    latest.trimStart().startsWith('{') &&
    isWholeValue(latest);
  const isInPrompt = /^\s*(?:<\|im_start\||curl\s)/.test(lines[0]!);
  return !isInPrompt && (followsBrokenLine || (atMargin && isWholeValue(previous) && OPENS_VALUE.test(latest)));
}

export function isJsonLines(lines: string[]): boolean {
  const opening = lines.filter((line) => line.trim()).slice(0, LINES_TO_DECIDE);
  return opening.some((_, index) => opensJsonLines(opening.slice(0, index + 1)));
}

/** The caches have room for the largest case, and a long log would fill them with texts that never come again. */
const ENTRIES_AN_ERA = 1000;

/** The cases of a file as it streams in. */
export async function* casesIn(bytes: AsyncIterable<Uint8Array>, tokenizer: Tokenizer): AsyncGenerator<Found> {
  const logs = new LogReader(tokenizer);
  let [isEmpty, entries] = [true, 0];
  for await (const entry of entriesOf(bytes)) {
    if (++entries % ENTRIES_AN_ERA === 0) ageCaches();
    const found = foundIn(entry, logs);
    isEmpty &&= found.length === 0;
    yield* found;
  }
  if (isEmpty) throw new InputError('no_calls');
}

/** The entries of a file as it streams in: each line of JSON Lines, each request of vLLM's log, or else the whole text. */
export async function* entriesOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Entry> {
  const held: string[] = [];
  const opening: string[] = [];
  /** How the first line that is not blank starts. */
  let first = '';
  let heldChars = 0;
  let isLog = false;
  let serverLog: RequestLines | undefined;
  let number = 0;
  for await (const batch of lineBatches(bytes)) {
    for (const written of batch) {
      // A fence around what was copied from a chat or an issue. Inside YAML or JSON, one would be indented or quoted.
      const isFence = /^```\w*\s*$/.test(written) && !first.startsWith('<|im_start|');
      const text = isFence ? '' : written;
      number++;
      if (isLog) {
        if (text.trim()) yield { text, line: number, isLine: true };
        continue;
      }
      // In a prompt or a case, such a line is only quoted.
      if (!serverLog && !OPENS_DOCUMENT.test(first) && !/^\s/.test(text) && isVllmLine(text))
        serverLog = new RequestLines();
      if (serverLog) {
        for (const entry of serverLog.add(text, number)) yield { ...entry, isLine: true };
        continue;
      }
      if (held.push(text) > LIMITS.documentLines) throw tooManyLines();
      first ||= text.trimStart().slice(0, 400);
      if (text.trim() && opening.length < LINES_TO_DECIDE && opening.push(text)) isLog = opensJsonLines(opening);
      if (isLog)
        yield* held
          .splice(0)
          .flatMap((line, index) => (line.trim() ? { text: line, line: index + 1, isLine: true } : []));
      else if ((heldChars += text.length + 1) > LIMITS.documentBytes) throw tooLarge();
    }
  }
  if (serverLog) for (const entry of serverLog.take()) yield { ...entry, isLine: true };
  else if (!isLog) yield* documentEntries(held.join('\n'));
}

/** A JSON array of requests is read as a log of them. */
function documentEntries(text: string): Entry[] {
  if (!/^\s*\[\s*\{/.test(text)) return [{ text, line: 1 }];
  checkJsonExtent(text);
  const errors: ParseError[] = [];
  const items = parseTree(text, errors, { disallowComments: true })?.children;
  if (
    !items?.length ||
    errors.length > 0 ||
    !items.some((item) => ['messages', 'request'].some((key) => findNodeAtLocation(item, [key])))
  )
    return [{ text, line: 1 }];
  let [line, counted] = [1, 0];
  return items.map(({ offset, length }) => {
    line += text.slice(counted, offset).split('\n').length - 1;
    counted = offset;
    return { text: text.slice(offset, offset + length), line, isLine: true };
  });
}
