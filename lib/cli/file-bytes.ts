import { createReadStream } from 'node:fs';
import { tooLarge } from '../case/file-text';
import { InputError } from '../case/input-error';

/** A file, or standard input for `-`. Reading stops as soon as it is past the limit. */
export async function bytesOf(file: string, limit: number): Promise<Uint8Array> {
  const place = { file: file === '-' ? undefined : file };
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      if ((bytes += chunk.length) > limit) break;
    }
  } catch (error) {
    throw new InputError('unreadable', { cause: (error as NodeJS.ErrnoException).code ?? String(error) }, place);
  }
  if (bytes > limit) throw tooLarge(place, limit);
  return Buffer.concat(chunks);
}
