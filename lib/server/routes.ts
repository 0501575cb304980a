import { createHash } from 'node:crypto';
import { NextResponse, type NextRequest } from 'next/server';
import { SHIPPED } from '../assembly/prompts';
import { tooLarge } from '../case/file-text';
import { InputError, problemOf } from '../case/input-error';
import { isJsonObject } from '../case/json';
import { DIGEST_HEADER } from '../inference/route-client';
import { RUN_PATHS } from '../inference/run';
import { SCORE_PATH } from '../inference/scoring';
import type { EndpointStatus } from '../inference/served-models';
import { MAIN_ENDPOINT, requireEndpoint } from './config';
import { SESSION_COOKIE, sessionOf } from './guard';
import { guarded, type Handler } from './handler';
import { readAllPrompts } from './prompt-files';
import { sendUpstream, servedModels } from './upstream';

const SESSION_SECONDS = 30 * 24 * 3600;
const EXAMPLE_PROMPT = 'hr-assistant';
const PATHS = [...RUN_PATHS, SCORE_PATH] as const;
let runsInFlight = 0;

/** Forwards a plan's request to a configured endpoint, and streams the reply back. */
export const run: Handler = guarded(async (request, config) => {
  const { searchParams } = request.nextUrl;
  const endpoint = requireEndpoint(config, searchParams.get('endpoint') ?? MAIN_ENDPOINT);
  const path = PATHS.find((allowed) => allowed === (searchParams.get('path') ?? RUN_PATHS[0]));
  if (!path) throw new InputError('unknown_path', { known: PATHS.join(', ') });
  if (!request.headers.get('content-type')?.startsWith('application/json')) throw new InputError('not_json_request');
  if (runsInFlight >= config.maxRuns) throw new InputError('too_many_runs', { limit: config.maxRuns });

  runsInFlight++;
  let isReleased = false;
  const release = (): void => {
    if (!isReleased) runsInFlight--;
    isReleased = true;
  };
  try {
    const body = await verifiedBody(request, config.maxBodyBytes);
    return await sendUpstream(endpoint, path, body, {
      signal: request.signal,
      idleMs: config.idleMs,
      onClose: release,
    });
  } catch (error) {
    release();
    throw error;
  }
});

async function verifiedBody({ body, headers }: NextRequest, maxBytes: number): Promise<string> {
  if (Number(headers.get('content-length')) > maxBytes) throw tooLarge({}, maxBytes);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    if ((size += chunk.length) > maxBytes) throw tooLarge({}, maxBytes);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (createHash('sha256').update(bytes).digest('hex') !== headers.get(DIGEST_HEADER))
    throw new InputError('digest_mismatch');
  const text = bytes.toString();
  if (!isJsonObject(text)) throw new InputError('not_json_request');
  return text;
}

/** Which endpoints are configured, and what each serves. */
export const endpoints: Handler = guarded(async (_request, config) => {
  const statuses = config.endpoints.map((endpoint): Promise<EndpointStatus> =>
    servedModels(endpoint).then(
      (models) => ({ name: endpoint.name, models }),
      (error: unknown) => ({ name: endpoint.name, problem: problemOf(error) }),
    ),
  );
  return Response.json(await Promise.all(statuses));
});

/** Saved copies of the worked example name its prompt with no prefix, and must open whichever folder is in use. */
export const prompts: Handler = guarded(async () => {
  const files = await readAllPrompts(process.env.CONTEXT_INSPECTOR_PROMPTS ?? 'prompts', 'prompts');
  const needsExample = !files.some(({ name }) => name === EXAMPLE_PROMPT);
  const example = files.filter(({ name }) => needsExample && name === SHIPPED + EXAMPLE_PROMPT);
  return Response.json([...files, ...example.map((file) => ({ ...file, name: EXAMPLE_PROMPT }))]);
});

/** Trades the access token, sent once as a bearer, for a cookie that scripts cannot read. */
export const session: Handler = guarded(async ({ headers }, { accessToken }) => {
  const response = new NextResponse(null, { status: 204 });
  const secure = headers.get('origin')?.startsWith('https:');
  if (accessToken)
    response.cookies.set(SESSION_COOKIE, sessionOf(accessToken), {
      httpOnly: true,
      sameSite: 'strict',
      secure,
      maxAge: SESSION_SECONDS,
    });
  return response;
});
