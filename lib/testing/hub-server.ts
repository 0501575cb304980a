// A small Hub that serves the test models.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { TEST_MODELS, type TestModel } from './models';

export interface Hub {
  url: string;
  received: { path: string; authorization?: string }[];
  /** What it does halfway through a tokenizer.json: waits for this, or drops the connection. */
  halfway?: Promise<void> | 'break';
  stop(): void;
}

export async function startHub(): Promise<Hub> {
  const server = createServer(async ({ url = '', headers }, response) => {
    hub.received.push({ path: url, authorization: headers.authorization });
    const [, id = '', file = ''] = /^\/(.+)\/resolve\/main\/(.+)$/.exec(url) ?? [];
    // The real one answers so for a model that does not exist.
    if (!(id in TEST_MODELS)) return response.writeHead(401).end();
    const text = (TEST_MODELS[id as TestModel]() as Record<string, string | undefined>)[file];
    if (text === undefined) return response.writeHead(404).end();
    const bytes = Buffer.from(text);
    response.writeHead(200, { 'content-length': bytes.length });
    await new Promise((resolve) => response.write(bytes.subarray(0, bytes.length >> 1), resolve));
    if (file === 'tokenizer.json' && (await hub.halfway) === 'break') return response.destroy();
    response.end(bytes.subarray(bytes.length >> 1));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const hub: Hub = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received: [],
    stop: () => server.close().closeAllConnections(),
  };
  return hub;
}
