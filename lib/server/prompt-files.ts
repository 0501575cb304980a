import { readdir, readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { SHIPPED } from '../assembly/prompts';
import { tooLarge, utf8Text, withLineFeeds } from '../case/file-text';
import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';
import type { PromptFile } from '../case/prompt';

export const VERSION_FILE = /^v(\d+(?:\.\d+)*)\.ya?ml$/i;

/** Every `NAME/vVERSION.yaml` of a prompts folder. A file that is not UTF-8 has no text, and fails when it is used. */
export async function readPromptFiles(folder: string): Promise<PromptFile[]> {
  const names = await readdir(folder).catch(() => {
    throw new InputError('no_prompts_folder', { folder });
  });
  const files = await Promise.all(
    names.sort().map((name) => versionsIn(path.join(folder, name), name.normalize('NFC'))),
  );
  return files.flat();
}

/** The user's prompts, and the package's own under `builtin/`. */
export async function readAllPrompts(folder: string, shippedFolder: string): Promise<PromptFile[]> {
  const [own, shipped] = await Promise.all([readPromptFiles(folder), readPromptFiles(shippedFolder)]);
  return [...own, ...shipped.map((file) => ({ ...file, name: SHIPPED + file.name }))];
}

async function versionsIn(folder: string, name: string): Promise<PromptFile[]> {
  const files: PromptFile[] = [];
  // A README beside the prompts is not a folder.
  for (const file of await readdir(folder).catch(() => [])) {
    const version = VERSION_FILE.exec(file)?.[1];
    if (!version) continue;
    const text = await readText(path.join(folder, file)).catch(() => undefined);
    files.push({ name, version, text });
  }
  return files;
}

/** With line feeds for line ends. Undefined when there is no such file. */
export async function readText(file: string): Promise<string | undefined> {
  try {
    if ((await stat(file)).size > LIMITS.modelFileBytes) throw tooLarge({}, LIMITS.modelFileBytes);
    return withLineFeeds(utf8Text(await readFile(file)));
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw error instanceof InputError ? error : new InputError('unreadable', { cause: code });
  }
}
