// The models that this browser keeps. A database of their own, so that clearing it loses no case; and not the Cache
// API, which a page on plain HTTP lacks.
import Dexie, { type EntityTable } from 'dexie';
import type { ModelFiles } from '../case/model-files';

export interface KeptModel {
  id: string;
  origin: 'hub' | 'files';
  bytes: number;
}

// Two tables, so that listing reads no vocabulary.
const cache = new Dexie('context-inspector-models') as Dexie & {
  models: EntityTable<KeptModel, 'id'>;
  contents: EntityTable<{ id: string; files: ModelFiles }, 'id'>;
};
cache.version(1).stores({ models: 'id', contents: 'id' });

export const keptModels = (): Promise<KeptModel[]> => cache.models.toArray();

export const keptFiles = async (id: string): Promise<ModelFiles | undefined> => (await cache.contents.get(id))?.files;

export function keepModel(model: KeptModel, files: ModelFiles): Promise<void> {
  return cache.transaction('rw', cache.models, cache.contents, async () => {
    await cache.models.put(model);
    await cache.contents.put({ id: model.id, files });
  });
}

export function dropModel(id: string): Promise<void> {
  return cache.transaction('rw', cache.models, cache.contents, async () => {
    await cache.models.delete(id);
    await cache.contents.delete(id);
  });
}
