// The only code that talks to a model server.
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { InputError, problemOf } from '../case/input-error';
import { streamingBody } from '../chat/streaming';
import type { RunPath } from '../inference/run';
import { logprobsOf, SCORE_PATH } from '../inference/scoring';
import { servedModelsOf, type ServedModel } from '../inference/served-models';
import { errorMessageOf, errorOf } from '../inference/server-error';
import type { Endpoint } from './config';

const DISCOVERY_TIMEOUT_MS = 4000;
const SHORT_KEY_CHARS = 12;
const MAX_PLAIN_BODY_BYTES = 2 ** 20;
/** Scores take about 80 bytes for each token of the prompt. */
const MAX_SCORES_BYTES = 2 ** 27;
const METRICS_PATH = 'metrics';
/** Each engine of a server adds its own histograms. */
const MAX_METRICS_BYTES = 2 ** 24;

interface Call {
  signal?: AbortSignal;
  idleMs: number;
  /** Called once, when the connection is over for whatever reason. */
  onClose?(): void;
}

/** Node's own client, because it follows no redirects and its timeout measures silence, not total time. */
function call(
  endpoint: Endpoint,
  path: RunPath | 'models' | typeof METRICS_PATH,
  body: string | undefined,
  { signal, idleMs, onClose }: Call,
): Promise<IncomingMessage> {
  // vLLM serves its metrics beside `/v1`, not under it.
  const url = `${path === METRICS_PATH ? endpoint.baseUrl.replace(/\/v1$/, '') : endpoint.baseUrl}/${path}`;
  const headers = {
    'content-type': 'application/json',
    ...(endpoint.apiKey && { authorization: `Bearer ${endpoint.apiKey}` }),
  };
  return new Promise((resolve, reject) => {
    let response: IncomingMessage | undefined;
    // No pooled connections: one that the server has just closed would fail a run that cannot be safely sent again.
    const options = { method: body === undefined ? 'GET' : 'POST', headers, signal, timeout: idleMs, agent: false };
    const request = (url.startsWith('https') ? https : http).request(url, options, (message) =>
      resolve((response = message)),
    );
    request.on('timeout', () =>
      (response ?? request).destroy(new InputError('server_idle', { seconds: idleMs / 1000 })),
    );
    request.on('error', (error: NodeJS.ErrnoException) =>
      reject(
        error instanceof InputError
          ? error
          : new InputError('server_unreachable', { url: endpoint.baseUrl, cause: error.code ?? error.name }),
      ),
    );
    request.on('close', () => onClose?.());
    request.end(body);
  });
}

/** A short key, such as "token", is hidden only where it stands alone: inside other words it would garble the message. */
function withoutKey(text: string, { apiKey }: Endpoint): string {
  if (!apiKey) return text;
  const isInsideWord = (at: number): boolean => /\w/.test(text.charAt(at - 1) + text.charAt(at + apiKey.length));
  return text.replaceAll(apiKey, (key, at: number) => (key.length < SHORT_KEY_CHARS && isInsideWord(at) ? key : '***'));
}

async function textBody(message: IncomingMessage, maxBytes: number): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of message) {
      chunks.push(chunk);
      if ((bytes += chunk.length) > maxBytes) return undefined;
    }
    return Buffer.concat(chunks).toString();
  } catch {
    return undefined;
  }
}

async function plainBody(message: IncomingMessage, maxBytes = MAX_PLAIN_BODY_BYTES): Promise<unknown> {
  try {
    return JSON.parse((await textBody(message, maxBytes)) ?? '');
  } catch {
    return undefined;
  }
}

/** Passes on the status and the message alone: none of the server's headers, and neither the key nor a quoted prompt. */
async function failure(message: IncomingMessage, endpoint: Endpoint): Promise<Response> {
  const status = message.statusCode ?? 502;
  const text = errorMessageOf(await plainBody(message)) ?? message.statusMessage ?? '';
  if (status >= 300 && status < 400) throw new InputError('server_redirects', { url: endpoint.baseUrl });
  if (status < 300) throw new InputError('not_a_stream');
  return Response.json({ error: { message: withoutKey(text, endpoint) } }, { status: Math.min(status, 599) });
}

/** Posts a body and gives back the server's stream. Aborting the signal or cancelling the stream hangs up on it. */
export async function sendUpstream(
  endpoint: Endpoint,
  path: RunPath | typeof SCORE_PATH,
  body: string,
  options: Call,
): Promise<Response> {
  if (path === SCORE_PATH) return score(endpoint, body, options);
  const message = await call(endpoint, path, streamingBody(body), options);
  if (message.statusCode !== 200 || !message.headers['content-type']?.includes('text/event-stream'))
    return failure(message, endpoint);
  const chunks: AsyncIterator<Buffer> = message[Symbol.asyncIterator]();
  const stream = new ReadableStream<Uint8Array>({
    async pull(controller) {
      try {
        const { value, done } = await chunks.next();
        if (done) return controller.close();
        const mayQuoteKey = endpoint.apiKey && value.includes('"error"') && value.includes(endpoint.apiKey);
        controller.enqueue(mayQuoteKey ? Buffer.from(withoutKey(value.toString('latin1'), endpoint), 'latin1') : value);
      } catch (error) {
        // The status is already sent, so the cause goes as a last event, as vLLM's own errors do.
        const problem = problemOf(error instanceof InputError ? error : new InputError('stream_ended'));
        controller.enqueue(
          Buffer.from(`\n\ndata: ${JSON.stringify({ error: { message: problem.code }, problem })}\n\n`),
        );
        controller.close();
      }
    },
    cancel: () => void message.destroy(),
  });
  return new Response(stream, {
    headers: {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store, no-transform',
      'x-accel-buffering': 'no',
    },
  });
}

/** Passes on the numbers alone. */
async function score(endpoint: Endpoint, body: string, options: Call): Promise<Response> {
  const message = await call(endpoint, 'completions', body, options);
  if (message.statusCode !== 200) return failure(message, endpoint);
  const logprobs = logprobsOf(await plainBody(message, MAX_SCORES_BYTES));
  if (!logprobs) throw new InputError('no_prompt_logprobs');
  return Response.json(logprobs);
}

export async function servedModels(endpoint: Endpoint): Promise<ServedModel[]> {
  const message = await call(endpoint, 'models', undefined, { idleMs: DISCOVERY_TIMEOUT_MS });
  if (message.statusCode !== 200) throw await errorOf(await failure(message, endpoint));
  const models = servedModelsOf(await plainBody(message));
  if (!models) throw new InputError('not_a_model_server', { url: endpoint.baseUrl });
  return models;
}

export async function metricsText(endpoint: Endpoint): Promise<string> {
  const message = await call(endpoint, METRICS_PATH, undefined, { idleMs: DISCOVERY_TIMEOUT_MS });
  const text = await textBody(message, MAX_METRICS_BYTES);
  if (message.statusCode !== 200) throw new InputError('no_metrics', { status: message.statusCode ?? 502 });
  if (text === undefined) throw new InputError('metrics_cut_off');
  return withoutKey(text, endpoint);
}
