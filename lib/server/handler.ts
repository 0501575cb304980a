import type { NextRequest } from 'next/server';
import { InputError, type ErrorCode } from '../case/input-error';
import { english } from '../wording/catalogue';
import { problemText } from '../wording/sentences';
import { readConfig, type ServerConfig } from './config';
import { checkSite, checkToken } from './guard';

const STATUS: Partial<Record<ErrorCode, number>> = {
  token_needed: 401,
  cross_site: 403,
  unknown_host: 403,
  prompts_read_only: 403,
  version_exists: 409,
  unknown_endpoint: 404,
  unknown_path: 404,
  too_large: 413,
  not_json_request: 415,
  too_many_runs: 429,
  unexpected: 500,
  server_unreachable: 502,
  server_redirects: 502,
  not_a_stream: 502,
  no_prompt_logprobs: 502,
  server_idle: 504,
};

export type Handler = (request: NextRequest) => Promise<Response>;

/** Wraps an API route in the guards, and turns its failures into responses that quote nothing of the request. */
export function guarded(respond: (request: NextRequest, config: ServerConfig) => Promise<Response>): Handler {
  let config: ServerConfig | undefined;
  return async (request) => {
    try {
      config ??= readConfig(process.env);
      checkSite(request, config);
      checkToken(request, config);
      return await respond(request, config);
    } catch (error) {
      const { problem } =
        error instanceof InputError ? error : new InputError('unexpected', { detail: (error as Error).name });
      return Response.json(
        { error: { message: problemText(english, problem) }, problem },
        { status: STATUS[problem.code] ?? 400 },
      );
    }
  };
}
