// The files that the capacity command reads: a model's config.json, and a start-up log.
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '../capacity/file-text';
import { findSizedModel, isSized, KNOWN_MODELS, modelOfConfig, type SizedModel } from '../capacity/known-models';
import { InputError, placing } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { shortName } from '../case/models';
import { diskStore } from './disk-models';
import { bytesOf } from './file-bytes';

/** Reads a file, or standard input for `-`. Any error of `use` names the file too. */
export async function withText<Result>(file: string, use: (text: string) => Result): Promise<Result> {
  const place = { file: file === '-' ? undefined : file };
  const bytes = await bytesOf(file, LIMITS.documentBytes);
  return placing(
    (inner) => ({ ...place, ...inner }),
    () => use(decodeText(bytes)),
  );
}

export function namedModel(name: string, file: string): SizedModel {
  const model = findSizedModel(name);
  if (model && isSized(model)) return model;
  if (model) throw new InputError('needs_config', { model: name }, { file });
  const known = KNOWN_MODELS.map(({ id }) => shortName(id)).join(', ');
  throw new InputError('unsized_model', { model: name, known }, { file });
}

/** A config.json wins over a name, but a folder that is not on this machine may still be known by its name. */
export async function modelAt(name: string): Promise<SizedModel> {
  const isFolder = existsSync(name) && statSync(name).isDirectory();
  const file = isFolder ? path.join(name, 'config.json') : name;
  const isMeantAsFile = existsSync(file) || name.endsWith('.json') || (isFolder && !findSizedModel(name));
  if (!isMeantAsFile) {
    const store = diskStore();
    const config = (await store.list()).includes(name) ? (await store.read(name))['config.json'] : undefined;
    return config === undefined ? namedModel(name, '--model') : modelOfConfig(name, config);
  }
  return withText(file, (text) => modelOfConfig(path.dirname(file), text));
}
