import { tooLarge, utf8Text } from '../case/file-text';
import { LIMITS } from '../case/limits';

export function checkSize(bytes: number): void {
  if (bytes > LIMITS.documentBytes) throw tooLarge();
}

export function decodeText(bytes: Uint8Array): string {
  checkSize(bytes.length);
  return utf8Text(bytes);
}
