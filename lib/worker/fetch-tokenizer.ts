import { InputError } from '../case/input-error';
import { loadTokenizer, type TokenizerFile } from '../tokenizer/load';
import type { Tokenizer } from '../tokenizer/tokenizer';

export async function fetchTokenizerFile(origin: string, file: TokenizerFile): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(`${origin}/tokenizer/${file}`).catch(() => undefined);
  if (!response?.ok) throw new InputError('app_unreachable');
  return new Uint8Array(await response.arrayBuffer());
}

export const fetchTokenizer = (origin: string): Promise<Tokenizer> =>
  loadTokenizer((file) => fetchTokenizerFile(origin, file));
