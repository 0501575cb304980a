// The files that ship with the package, wherever it is installed.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { createEngine, type Engine } from '../assembly/engine';
import { PromptLibrary } from '../assembly/prompts';
import { readAllPrompts } from '../server/prompt-files';
import { loadTokenizer, type TokenizerFile } from '../tokenizer/load';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { diskStore } from './disk-models';

/** The bundle is at dist/cli/, as deep as this file is in the source. */
export const PACKAGE_ROOT = path.resolve(import.meta.dirname, '../..');

const readTokenizerFile = (file: TokenizerFile): Promise<Uint8Array<ArrayBuffer>> =>
  readFile(path.join(PACKAGE_ROOT, 'public/tokenizer', file));

export const installedTokenizer = (): Promise<Tokenizer> => loadTokenizer(readTokenizerFile);

/** The folder named, or else the working folder's `prompts`, or else the package's own. */
export function promptsFolder(named: string | undefined): string {
  const own = named ?? process.env.CONTEXT_INSPECTOR_PROMPTS ?? (existsSync('prompts') ? 'prompts' : undefined);
  return own === undefined ? path.join(PACKAGE_ROOT, 'prompts') : path.resolve(own);
}

export async function installedEngine(prompts?: string, models?: string): Promise<Engine> {
  const [tokenizer, files] = await Promise.all([
    installedTokenizer(),
    readAllPrompts(promptsFolder(prompts), path.join(PACKAGE_ROOT, 'prompts')),
  ]);
  const engine = createEngine(tokenizer, new PromptLibrary(files), {
    ...diskStore(models),
    wasm: () => readTokenizerFile('kitoken.wasm'),
  });
  await engine.models.refresh();
  return engine;
}
