// Makes public/tokenizer/ from Qwen's tokenizer.json: `npm run pack-vocabulary [-- FOLDER]`. With no folder, the file
// comes from the Hub.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { copyFile, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { compileMerger } from './compile-merger';

const HUB_URL = 'https://huggingface.co/Qwen/Qwen3-8B/resolve/main/tokenizer.json';
const EXPECTED_SHA256 = 'aeb13307a71acd8fe81861d94ad54ab689df773318809eed3cbe794b4492dae4';

async function readTokenizerJson(folder: string | undefined): Promise<Uint8Array> {
  if (folder) return readFile(path.join(folder, 'tokenizer.json'));
  const response = await fetch(HUB_URL);
  if (!response.ok) throw new Error(`${HUB_URL} answered ${response.status}. Pass a folder that holds the file.`);
  return new Uint8Array(await response.arrayBuffer());
}

const source = await readTokenizerJson(process.argv[2]);
const sha256 = createHash('sha256').update(source).digest('hex');
if (sha256 !== EXPECTED_SHA256) throw new Error(`This is not Qwen3's tokenizer.json: its SHA-256 is ${sha256}.`);

const { vocab, merges }: { vocab: Record<string, number>; merges: [string, string][] } = JSON.parse(
  Buffer.from(source).toString(),
).model;

// A byte-level vocabulary writes a printable byte as itself, and the others as the characters from U+0100 on.
const isPrintable = (byte: number): boolean => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const bytes = Array.from({ length: 256 }, (_, byte) => byte);
const unprintable = bytes.filter((byte) => !isPrintable(byte));

const pairs = new Uint32Array(2 * (bytes.length + merges.length));
for (const byte of bytes)
  pairs[2 * vocab[String.fromCharCode(isPrintable(byte) ? byte : 256 + unprintable.indexOf(byte))]!] = byte;
merges.forEach(([left, right], rank) => {
  assert.equal(vocab[left + right], bytes.length + rank);
  pairs.set([vocab[left]!, vocab[right]!], 2 * (bytes.length + rank));
});

await writeFile('public/tokenizer/qwen3.pairs', pairs);
await writeFile('public/tokenizer/merge.wasm', await compileMerger());
await copyFile('node_modules/kitoken/dist/web_bg.wasm', 'public/tokenizer/kitoken.wasm');
