import { createWriteStream } from 'node:fs';
import { mkdir, rename, stat } from 'node:fs/promises';
import path from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { ReadableStream } from 'node:stream/web';
import { InputError } from '../case/input-error';
import { MODEL_FILES } from '../case/model-files';
import { DEVICES } from '../case/weights';
import { fromHub } from '../server/hub';
import { browserModelOf, offerFor } from '../server/weights';
import { english as t } from '../wording/catalogue';
import { EXIT, printText, type ExitCode } from './output';

async function fetchFile(id: string, name: string, file: string, bytes: number | undefined): Promise<void> {
  if (bytes !== undefined && (await stat(file).catch(() => undefined))?.size === bytes) return;
  const { body } = await fromHub(id, name, process.env);
  if (!body) return;
  if (bytes !== undefined) await printText(t('cli.fetching', { file: name, megabytes: bytes / 1e6 }));
  const part = `${file}.part`;
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await pipeline(Readable.fromWeb(body as ReadableStream), createWriteStream(part));
  } catch (error) {
    const { code = '', syscall } = error as NodeJS.ErrnoException;
    throw syscall
      ? new InputError('unwritable', { cause: code }, { file })
      : new InputError('download_broke', { file: name });
  }
  if (bytes !== undefined && (await stat(part)).size !== bytes) throw new InputError('download_broke', { file: name });
  await rename(part, file);
}

/** Weights that are already whole are not fetched again. The tokenizer comes last, as it marks the folder as a model. */
export async function fetchModelCommand(named: string | undefined, { models }: { models: string }): Promise<ExitCode> {
  const id = named ?? browserModelOf(process.env);
  const offers = await Promise.all(DEVICES.map((device) => offerFor(id, device, undefined, process.env)));
  const sizes = new Map(offers.flatMap(({ files }) => files.map(({ name, bytes }) => [name, bytes] as const)));
  for (const name of new Set([...sizes.keys(), ...MODEL_FILES]))
    await fetchFile(id, name, path.join(models, id, name), sizes.get(name));
  await printText(t('cli.fetched', { model: id, folder: models }));
  return EXIT.fine;
}
