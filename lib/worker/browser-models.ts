// Where the worker finds models: the server's folder, and this browser's cache.
import type { ModelStore } from '../assembly/model-shelf';
import { InputError } from '../case/input-error';
import type { ModelFile, ModelFiles } from '../case/model-files';
import { errorOf } from '../inference/server-error';
import type { KeptModel } from '../storage/model-cache';
import { downloadModel, type Progress } from '../storage/model-download';
import { fetchTokenizerFile } from './fetch-tokenizer';

export interface ListedModel {
  id: string;
  origin: KeptModel['origin'] | 'folder';
  bytes?: number;
}

export interface ModelList {
  models: ListedModel[];
  /** Absent when the server could not be asked. */
  hub?: string;
}

/** Dexie is not needed for the first count, so the worker does not start with it. */
export const modelCache = (): Promise<typeof import('../storage/model-cache')> => import('../storage/model-cache');

export class BrowserModels implements ModelStore {
  constructor(private readonly origin: string) {}

  /** Either source may be out of reach, which hides only its own models. */
  async described(): Promise<ModelList> {
    const [kept, served] = await Promise.all([
      modelCache()
        .then((cache) => cache.keptModels())
        .catch(() => []),
      this.get('models')
        .then((response): Promise<{ folder: string[]; hub: string }> => response.json())
        .catch(() => undefined),
    ]);
    const inFolder = served?.folder.filter((id) => !kept.some((model) => model.id === id)) ?? [];
    return { models: [...kept, ...inFolder.map((id) => ({ id, origin: 'folder' as const }))], hub: served?.hub };
  }

  wasm(): Promise<Uint8Array> {
    return fetchTokenizerFile(this.origin, 'kitoken.wasm');
  }

  async list(): Promise<string[]> {
    return (await this.described()).models.map(({ id }) => id);
  }

  async read(id: string): Promise<ModelFiles> {
    const kept = await modelCache()
      .then((cache) => cache.keptFiles(id))
      .catch(() => undefined);
    return kept ?? this.download(id, 'folder');
  }

  download(
    id: string,
    from: 'hub' | 'folder',
    onProgress?: (progress: Progress) => void,
    signal?: AbortSignal,
  ): Promise<ModelFiles> {
    const get = (file: ModelFile): Promise<Response> =>
      this.get(`models/file?${new URLSearchParams({ id, file, from })}`, signal);
    return downloadModel(get, onProgress);
  }

  private async get(path: string, signal?: AbortSignal): Promise<Response> {
    const response = await fetch(`${this.origin}/api/${path}`, { signal }).catch(() => {
      throw new InputError('app_unreachable');
    });
    if (!response.ok) throw await errorOf(response);
    return response;
  }
}
