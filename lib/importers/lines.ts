import { tooLarge, withoutBom } from '../case/file-text';
import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';

/** In ChatML whose own lines end with a line feed, a carriage return is a character that the model saw. */
const KEEPS_RETURNS = /^(?:```\w*\s*)?<\|im_start\|>\w+\n/;
const OPENING_CHARS = 64;
/** A browser may hand over a whole file at once, and its lines must not all be held at once. */
const PIECE_BYTES = 2 ** 20;

async function* textsOf(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (piece?: Uint8Array): string => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw new InputError('not_utf8');
    }
  };
  // A last CR waits, as it may be the first half of CRLF.
  let waiting = '';
  for await (const chunk of bytes) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const text = waiting + decode(chunk.subarray(at, at + PIECE_BYTES));
      waiting = text.endsWith('\r') ? '\r' : '';
      yield waiting ? text.slice(0, -1) : text;
    }
  }
  yield waiting + decode();
}

/** The lines of a file as it streams in, whether they end with LF, CRLF or CR. */
export async function* lineBatches(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  let [opening, unfinished] = ['', ''];
  let keepsReturns = false;
  // Files that were joined may each have brought a BOM.
  const tidy = (lines: string[]): string[] => (keepsReturns ? lines : lines.map(withoutBom));
  for await (const text of textsOf(bytes)) {
    if (opening.length < OPENING_CHARS) {
      opening = (opening + text).trimStart().slice(0, OPENING_CHARS);
      keepsReturns = KEEPS_RETURNS.test(opening);
    }
    const lines = text.split(keepsReturns || !text.includes('\r') ? '\n' : /\r\n?|\n/);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    if (unfinished.length > LIMITS.documentBytes) throw tooLarge();
    yield tidy(lines);
  }
  yield tidy([unfinished]);
}
