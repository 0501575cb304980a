import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';

export function checkSize(bytes: number): void {
  if (bytes > LIMITS.documentBytes) throw new InputError('too_large', { megabytes: LIMITS.documentBytes / 2 ** 20 });
}

/** Bytes that are not text are passed over, since only a few lines matter. PowerShell's `>` writes UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  checkSize(bytes.length);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes);
}
