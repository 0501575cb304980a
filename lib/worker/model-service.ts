import type { Engine } from '../assembly/engine';
import { utf8Text } from '../case/file-text';
import { isModelFile, type ModelFiles } from '../case/model-files';
import { findModel } from '../case/models';
import type { KeptModel } from '../storage/model-cache';
import { checkSize, type Progress } from '../storage/model-download';
import { modelCache, type ModelList } from './browser-models';
import type { Desk, Outcome } from './desk';

export interface Added {
  id: string;
  /** False when the browser would not store it, so that it lasts only until the page is closed. */
  isKept: boolean;
}

/** By bytes and not by time, so that a download that stalls shows how far it got. */
const PROGRESS_STEP_BYTES = 100_000;

/** Adding and removing the models that are not built in. */
export class ModelService {
  private stopper?: AbortController;

  constructor(private readonly desk: Desk) {}

  list(): Promise<ModelList> {
    return this.desk.store.described();
  }

  /** No value when it was cancelled. `onProgress` gets nothing once the download is over and the reading begins. */
  download(id: string, onProgress: (progress?: Progress) => void): Promise<Outcome<Added | undefined>> {
    const { signal } = (this.stopper = new AbortController());
    let toldBytes = 0;
    const tell = (progress: Progress): void => {
      if (progress.bytes > 0 && progress.bytes - toldBytes < PROGRESS_STEP_BYTES) return;
      toldBytes = progress.bytes;
      onProgress(progress);
    };
    return this.desk.attempt(async (engine) => {
      const builtIn = findModel(id);
      if (builtIn?.id.toLowerCase() === id.toLowerCase()) return { id: builtIn.id, isKept: true };
      try {
        const files = await this.desk.store.download(id, 'hub', tell, signal);
        onProgress();
        return await add(id, 'hub', files, engine);
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    });
  }

  cancel(): void {
    this.stopper?.abort();
  }

  addFiles(id: string, given: Record<string, Blob>): Promise<Outcome<Added>> {
    return this.desk.attempt(async (engine) => {
      const files: ModelFiles = {};
      for (const [name, blob] of Object.entries(given)) {
        if (!isModelFile(name)) continue;
        checkSize(name, blob.size);
        files[name] = utf8Text(new Uint8Array(await blob.arrayBuffer()));
      }
      return add(id, 'files', files, engine);
    });
  }

  /** Loads a listed model, so that a fault in its files is told before a case is changed to it. */
  ready(id: string): Promise<Outcome<Added>> {
    return this.desk.attempt(async ({ models }) => {
      await models.refresh();
      models.find(id);
      return { id, isKept: true };
    });
  }

  /** The template that a model's files hold. The built-in models have none: their format is code. */
  templateOf(id: string): Promise<Outcome<string | undefined>> {
    return this.desk.attempt(({ models }) => models.find(id)?.templates.usual);
  }

  remove(id: string): Promise<Outcome<void>> {
    return this.desk.attempt(async ({ models }) => {
      await (await modelCache()).dropModel(id);
      models.forget(id);
      await models.refresh();
    });
  }
}

/** Only files that make a working tokenizer are kept. */
async function add(id: string, origin: KeptModel['origin'], files: ModelFiles, { models }: Engine): Promise<Added> {
  await models.add(id, files);
  const bytes = new Blob(Object.values(files)).size;
  const keeping = modelCache().then((cache) => cache.keepModel({ id, origin, bytes }, files));
  return { id, isKept: await keeping.then(() => true).catch(() => false) };
}
