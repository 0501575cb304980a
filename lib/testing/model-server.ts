// A model server for the fast tests. It replays what real servers sent; `npm run test:live -- --record` records it.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** `{server, request, exchanges: [{path, status, type, body}]}` */
export const recording = (name) => JSON.parse(readFileSync(`lib/testing/fixtures/${name}.json`, 'utf8'));

export const eventsOf = (body) => body.split('\n\n').filter(Boolean);

/** An exchange with each of its events changed; an event that `change` returns null for is dropped. */
export function rewritten(exchange, change) {
  const events = eventsOf(exchange.body).flatMap((event, index) => {
    if (!event.startsWith('data: {')) return [event];
    const chunk = JSON.parse(event.slice('data: '.length));
    const changed = change(chunk, chunk.choices?.[0], index);
    return changed === null ? [] : [`data: ${JSON.stringify(chunk)}`];
  });
  return { ...exchange, body: events.map((event) => `${event}\n\n`).join('') };
}

/**
 * `replay(exchanges, options)` answers the next requests in turn, the last exchange from then on. `holdAfter` stalls
 * after that many events until `release()`; `breakAfter` drops the connection; `bytesAtOnce` splits the writes.
 * `metrics` is the text of `/metrics`, which is absent until it is set.
 */
export async function startModelServer() {
  const state = { exchanges: [], options: {}, release: () => {} };
  const received = [];
  const api = { received, models: [{ id: 'Qwen/Qwen3-8B', max_model_len: 40_960 }], metrics: undefined };

  const server = createServer(async (request, response) => {
    if (request.url.endsWith('/models'))
      return response.setHeader('content-type', 'application/json').end(JSON.stringify({ data: api.models }));
    if (request.url === '/metrics') return response.writeHead(api.metrics === undefined ? 404 : 200).end(api.metrics);
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const call = {
      path: request.url,
      headers: request.headers,
      body: Buffer.concat(chunks).toString(),
      wasCancelled: false,
    };
    received.push(call);
    response.on('close', () => (call.wasCancelled = !response.writableEnded));

    const { status, type, body, headers } = state.exchanges.length > 1 ? state.exchanges.shift() : state.exchanges[0];
    const { holdAfter, breakAfter, paceMs = 0, bytesAtOnce } = state.options;
    response.writeHead(status, { 'content-type': type, ...headers });
    if (!type.includes('event-stream')) return response.end(body);
    for (const [index, event] of eventsOf(body).entries()) {
      if (index === holdAfter) await new Promise((resolve) => (state.release = resolve));
      if (index === breakAfter) return void (await sleep(20), response.destroy());
      if (response.destroyed) return;
      const bytes = Buffer.from(`${event}\n\n`);
      for (let start = 0; start < bytes.length; start += bytesAtOnce ?? bytes.length) {
        await new Promise((resolve) =>
          response.write(bytes.subarray(start, start + (bytesAtOnce ?? bytes.length)), () => setImmediate(resolve)),
        );
      }
      if (paceMs) await sleep(paceMs);
    }
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return Object.assign(api, {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    replay(exchanges, options = {}) {
      received.length = 0;
      Object.assign(state, { exchanges: [exchanges].flat(), options });
    },
    release: () => state.release(),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  });
}

/** A recorded stream in which the test's own text stands for the model's. */
export function saying(text, finishReason = 'stop') {
  return rewritten(recording('llama-real-model').exchanges[0], (_chunk, choice, index) => {
    if (choice?.finish_reason) choice.finish_reason = finishReason;
    else if (choice && index === 1) choice.delta.content = text;
    else if (choice && index > 1) return null;
  });
}
