// Models on disk: each is a folder that holds a tokenizer.json, at NAME or OWNER/NAME.
import { existsSync } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { placing } from '../case/input-error';
import { MODEL_FILES, type ModelFile, type ModelFiles } from '../case/model-files';
import { checkSize } from '../storage/model-download';
import { readText } from './prompt-files';

export const isModelFolder = (folder: string): boolean => existsSync(path.join(folder, 'tokenizer.json'));

async function namesIn(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).filter((name) => !name.startsWith('.')).sort();
}

export async function modelsIn(folder: string | undefined): Promise<string[]> {
  if (!folder) return [];
  const found = await Promise.all(
    (await namesIn(folder)).map(async (name) => {
      if (isModelFolder(path.join(folder, name))) return [name];
      const inner = (await namesIn(path.join(folder, name))).map((each) => `${name}/${each}`);
      return inner.filter((id) => isModelFolder(path.join(folder, id)));
    }),
  );
  return found.flat();
}

export async function readModelFile(folder: string, file: ModelFile): Promise<string | undefined> {
  const where = path.join(folder, file);
  checkSize(file, (await stat(where).catch(() => undefined))?.size ?? 0);
  return readText(where).catch((error: unknown) =>
    placing(
      () => ({ file }),
      () => {
        throw error;
      },
    ),
  );
}

export async function readModelFolder(folder: string): Promise<ModelFiles> {
  const files: ModelFiles = {};
  for (const file of MODEL_FILES) files[file] = await readModelFile(folder, file);
  return files;
}
