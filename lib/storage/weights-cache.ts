// The browser model's files. Not in the Cache API, which a page on plain HTTP lacks.
import Dexie, { type EntityTable } from 'dexie';
import type { Offer } from '../case/weights';

export interface Weights extends Offer {
  blobs: Record<string, Blob>;
}

const cache = new Dexie('context-inspector-weights') as Dexie & { models: EntityTable<Weights, 'id'> };
cache.version(1).stores({ models: 'id' });

export const keptWeights = (id: string): Promise<Weights | undefined> => cache.models.get(id).catch(() => undefined);
export const dropWeights = (): Promise<void> => cache.models.clear();

/** One model at a time, as each takes hundreds of megabytes. */
export function keepWeights(weights: Weights): Promise<void> {
  return cache.transaction('rw', cache.models, async () => {
    await cache.models.clear();
    await cache.models.put(weights);
  });
}
