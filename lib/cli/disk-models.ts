// Where the command line and the package find models: a folder that is named, the models folder, the cache, the Hub.
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import type { ModelShelf, ModelStore } from '../assembly/model-shelf';
import { InputError } from '../case/input-error';
import { isHubId, type ModelFiles } from '../case/model-files';
import { findModel, requireModel } from '../case/models';
import { fromHub } from '../server/hub';
import { isModelFolder, modelsIn, readModelFolder } from '../server/model-folders';
import { downloadModel, type Progress } from '../storage/model-download';

function cacheFolder(): string {
  const { CONTEXT_INSPECTOR_CACHE: own, XDG_CACHE_HOME: shared } = process.env;
  return path.join(own || path.join(shared || path.join(homedir(), '.cache'), 'context-inspector'), 'models');
}

export function diskStore(modelsFolder = process.env.CONTEXT_INSPECTOR_MODELS): Omit<ModelStore, 'wasm'> {
  const folders = modelsFolder ? [modelsFolder, cacheFolder()] : [cacheFolder()];
  return {
    list: async () => (await Promise.all(folders.map(modelsIn))).flat(),
    async read(id) {
      const folder = folders.map((each) => path.join(each, id)).find(isModelFolder);
      return folder ? readModelFolder(folder) : {};
    },
  };
}

/** All at once, so that another process never reads half a model. */
async function keep(id: string, files: ModelFiles): Promise<void> {
  const folder = path.join(cacheFolder(), id);
  await mkdir(path.dirname(folder), { recursive: true });
  const draft = await mkdtemp(path.join(cacheFolder(), '.download-'));
  try {
    for (const [file, text] of Object.entries(files)) await writeFile(path.join(draft, file), text);
    if (!isModelFolder(folder)) await rename(draft, folder);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

export interface LoadListener {
  onProgress?(progress: Progress): void;
  /** The model works, but will be downloaded again next time. */
  onNotKept?(folder: string): void;
}

/** Makes ready a model that the user has named. Only this may download, so a name from a log must never reach it. */
export async function loadNamedModel(name: string, shelf: ModelShelf, listener: LoadListener = {}): Promise<void> {
  if (shelf.idOf(name) === name) return shelf.whenReady(() => void shelf.find(name));
  if (isModelFolder(name)) return void (await shelf.add(name, await readModelFolder(name)));
  if (findModel(name)) return;
  if (/^[./~]/.test(name) && !shelf.idOf(name)) throw new InputError('no_tokenizer_file', { model: name });
  // A folder that is named without its owner is taken to be the model.
  const isInFolder = shelf.idOf(name)?.includes('/') === false;
  if (!isHubId(name) || isInFolder) return shelf.whenReady(() => void (shelf.find(name) ?? requireModel(name)));
  const files = await downloadModel((file) => fromHub(name, file, process.env), listener.onProgress);
  await shelf.add(name, files);
  await keep(name, files).catch(() => listener.onNotKept?.(cacheFolder()));
}
