import path from 'node:path';
import { InputError } from '../case/input-error';
import { isModelFile, MODEL_FILES } from '../case/model-files';
import { SIZE_HEADER } from '../storage/model-download';
import { guarded, type Handler } from './handler';
import { fromHub, hubAddress } from './hub';
import { modelsIn, readModelFile } from './model-folders';

const FILE_HEADERS = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' };

/** The models in the server's folder, and the Hub that it would download others from. */
export const models: Handler = guarded(async () =>
  Response.json({ folder: await modelsIn(process.env.CONTEXT_INSPECTOR_MODELS), hub: hubAddress(process.env) }),
);

/** One file of a model. The Hub is reached from here, so that its token stays here and a mirror needs no CORS. */
export const modelFile: Handler = guarded(async ({ nextUrl: { searchParams }, signal }) => {
  const [id, file] = [searchParams.get('id') ?? '', searchParams.get('file') ?? ''];
  if (!isModelFile(file)) throw new InputError('unknown_path', { known: MODEL_FILES.join(', ') });
  if (searchParams.get('from') === 'hub') {
    const { body, status, headers } = await fromHub(id, file, process.env, signal);
    return new Response(body, { status, headers: { ...Object.fromEntries(headers), ...FILE_HEADERS } });
  }
  const folder = process.env.CONTEXT_INSPECTOR_MODELS;
  // Only a name that the listing gives, so that none can lead out of the folder.
  if (!(await modelsIn(folder)).includes(id)) throw new InputError('not_in_models_folder', { model: id });
  const text = await readModelFile(path.join(/* turbopackIgnore: true */ folder!, id), file);
  if (text === undefined) return new Response(null, { status: 204 });
  return new Response(text, { headers: { ...FILE_HEADERS, [SIZE_HEADER]: String(Buffer.byteLength(text)) } });
});
