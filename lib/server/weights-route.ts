import { createReadStream, existsSync } from 'node:fs';
import path from 'node:path';
import { Readable } from 'node:stream';
import { InputError } from '../case/input-error';
import { DEVICES, filesOf, WEIGHT_FILES, type Precision } from '../case/weights';
import { guarded, type Handler } from './handler';
import { fromHub } from './hub';
import { browserModelOf, folderOf, offerFor } from './weights';

const FILES = (Object.keys(WEIGHT_FILES) as Precision[]).flatMap(filesOf);

/** With `device`, what that device would download; with `file`, that file; with neither, the model's name. */
export const weights: Handler = guarded(async ({ nextUrl: { searchParams }, signal }) => {
  const id = browserModelOf(process.env);
  const folder = await folderOf(id, process.env);
  const [device, file] = [DEVICES.find((name) => name === searchParams.get('device')), searchParams.get('file')];
  if (file === null) return Response.json(device ? await offerFor(id, device, folder, process.env) : { id });
  const onDisk = folder && path.join(/* turbopackIgnore: true */ folder, file);
  if (!FILES.includes(file) || (onDisk && !existsSync(onDisk)))
    throw new InputError('unknown_path', { known: [...new Set(FILES)].join(', ') });
  const body = onDisk
    ? (Readable.toWeb(createReadStream(onDisk)) as ReadableStream)
    : (await fromHub(id, file, process.env, signal)).body;
  return new Response(body, {
    headers: { 'content-type': 'application/octet-stream', 'cache-control': 'no-store, no-transform' },
  });
});
