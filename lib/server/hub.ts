// Fetches a model's files from the Hugging Face Hub, or from the mirror that HF_ENDPOINT names.
import { InputError } from '../case/input-error';
import { isHubId } from '../case/model-files';
import { SIZE_HEADER } from '../storage/model-download';
import type { Environment } from './config';

const DEFAULT_HUB = 'https://huggingface.co';
/** A closed network often drops packets without a word. */
const DEFAULT_TIMEOUT_SECONDS = 10;

export function hubAddress(env: Environment): string {
  const url = URL.parse(env.HF_ENDPOINT?.trim() || DEFAULT_HUB);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new InputError('bad_base_url', { variable: 'HF_ENDPOINT' });
  return url.origin + url.pathname.replace(/\/+$/, '');
}

/** 204 for a file that the model does not have. */
export async function fromHub(
  id: string,
  file: string,
  env: Environment,
  signal?: AbortSignal,
  method = 'GET',
): Promise<Response> {
  if (!isHubId(id)) throw new InputError('bad_hub_id', { model: id });
  if (/^(?:1|true|yes|on)$/i.test(env.HF_HUB_OFFLINE ?? '')) throw new InputError('hub_offline', { model: id });
  const hub = hubAddress(env);
  const token = env.HF_TOKEN?.trim();
  const stopper = new AbortController();
  signal?.addEventListener('abort', () => stopper.abort());
  const seconds =
    Number(env.HF_HUB_DOWNLOAD_TIMEOUT) > 0 ? Number(env.HF_HUB_DOWNLOAD_TIMEOUT) : DEFAULT_TIMEOUT_SECONDS;
  const timer = setTimeout(() => stopper.abort(), Math.min(seconds, 3600) * 1000).unref();

  // fetch drops the token when a redirect leaves the Hub's origin.
  const response = await fetch(`${hub}/${id}/resolve/main/${file}`, {
    method,
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(method === 'HEAD' && { 'accept-encoding': 'identity' }),
    },
    signal: stopper.signal,
    cache: 'no-store',
  })
    .catch(() => {
      throw new InputError('hub_unreachable', { model: id, hub });
    })
    .finally(() => timer.refresh());
  if (!response.ok) {
    await response.body?.cancel();
    if (response.status === 404 && file !== 'tokenizer.json') return new Response(null, { status: 204 });
    throw new InputError('hub_refuses', { model: id, hub, status: String(response.status) });
  }

  const watch = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, controller) => void (timer.refresh(), controller.enqueue(chunk)),
    flush: () => clearTimeout(timer),
  });
  const size = response.headers.has('content-encoding') ? null : response.headers.get('content-length');
  return new Response(response.body?.pipeThrough(watch), { headers: size ? { [SIZE_HEADER]: size } : {} });
}

/** Undefined for a file that the model does not have. */
export async function sizeOnHub(id: string, file: string, env: Environment): Promise<number | undefined> {
  const { status, headers } = await fromHub(id, file, env, undefined, 'HEAD');
  return status === 204 ? undefined : Number(headers.get(SIZE_HEADER));
}
