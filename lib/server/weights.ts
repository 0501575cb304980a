// Finds the browser model's files, in the models folder or else on the Hub.
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../case/input-error';
import { DEFAULT_BROWSER_MODEL, filesOf, PRECISIONS, WEIGHT_FILES, type Device, type Offer } from '../case/weights';
import type { Environment } from './config';
import { sizeOnHub } from './hub';
import { modelsIn } from './model-folders';

export const browserModelOf = (env: Environment): string =>
  env.CONTEXT_INSPECTOR_BROWSER_MODEL?.trim() || DEFAULT_BROWSER_MODEL;

/** Undefined when the models folder does not have it. */
export async function folderOf(id: string, env: Environment): Promise<string | undefined> {
  const folder = env.CONTEXT_INSPECTOR_MODELS;
  return (await modelsIn(folder)).includes(id) ? path.join(/* turbopackIgnore: true */ folder!, id) : undefined;
}

export async function offerFor(
  id: string,
  device: Device,
  folder: string | undefined,
  env: Environment,
): Promise<Offer> {
  const sizeOf = (name: string): Promise<number | undefined> =>
    folder
      ? stat(path.join(/* turbopackIgnore: true */ folder, name)).then(
          ({ size }) => size,
          () => undefined,
        )
      : sizeOnHub(id, name, env);
  for (const precision of PRECISIONS[device]) {
    if ((await sizeOf(WEIGHT_FILES[precision])) === undefined) continue;
    const sized = await Promise.all(filesOf(precision).map(async (name) => ({ name, bytes: await sizeOf(name) })));
    const files = sized.flatMap(({ name, bytes }) => (bytes === undefined ? [] : { name, bytes }));
    return { id, from: folder ? 'folder' : 'hub', precision, files };
  }
  throw new InputError('no_weights', { model: id });
}
