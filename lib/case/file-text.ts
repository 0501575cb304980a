// From a file's bytes to its text.
import { InputError, type Place } from './input-error';
import { LIMITS } from './limits';

export function tooLarge(place?: Place, limit: number = LIMITS.documentBytes): InputError {
  return new InputError('too_large', { megabytes: limit / 2 ** 20 }, place);
}

export const tooManyLines = (): InputError => new InputError('too_many_lines', { limit: LIMITS.documentLines });

/** For a text with line feeds that is held whole. */
export function checkExtent(text: string): void {
  if (text.length > LIMITS.documentBytes) throw tooLarge();
  for (let at = text.indexOf('\n'), lines = 1; at >= 0; at = text.indexOf('\n', at + 1))
    if (++lines > LIMITS.documentLines) throw tooManyLines();
}

/** Strict, because a wrong guess at the encoding would count other tokens than the model saw. Drops a BOM. */
export function utf8Text(bytes: Uint8Array, refusal: 'not_utf8' | 'sheet_not_utf8' = 'not_utf8'): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(refusal);
  }
}

/** Text that was read by other means, or joined from several files, may still have one. */
export const withoutBom = (text: string): string => (text.startsWith('\ufeff') ? text.slice(1) : text);

export const withLineFeeds = (text: string): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);
