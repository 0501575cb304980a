import { checkSize, decodeText } from '@/lib/capacity/file-text';

export async function textOfFile(file: File): Promise<string> {
  checkSize(file.size);
  return decodeText(new Uint8Array(await file.arrayBuffer()));
}
