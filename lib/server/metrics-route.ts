import { MAIN_ENDPOINT, requireEndpoint } from './config';
import { guarded, type Handler } from './handler';
import { serverReading } from './server-reading';

/** Passes on the cache's figures alone: the rest of a server's metrics is about other people's traffic. */
export const metrics: Handler = guarded(async ({ nextUrl }, config) =>
  Response.json(await serverReading(requireEndpoint(config, nextUrl.searchParams.get('endpoint') ?? MAIN_ENDPOINT))),
);
