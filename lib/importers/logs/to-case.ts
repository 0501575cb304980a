import { wordOf } from '../../case/fields';
import { CASE_FORMAT, type ImportedCase } from '../../case/case';
import { withFields } from '../../case/json-edit';
import { requestDigestOf, type Gap, type Logged } from '../../case/logged';
import { findModel } from '../../case/models';
import { windowInError } from '../../chat/window-errors';
import { bodyOf } from './body';
import type { Call, Payload } from './call';
import { withoutUndefined } from './values';

const CREDENTIAL_FIELD =
  /^(?:x[-_])?(?:api[-_]?key|authorization|(?:extra_|default_)?headers|(?:access|auth|bearer)_token|aws_\w+|password|secret)$/i;
/** Servers quote a wrong key back. */
const KEY_IN_TEXT =
  /\b(?:Bearer\s+[\w.~+/=-]{8,}|(?:sk|pk|hf|lsv2)[-_][\w*-]{8,}|api[-_]?key["']?\s*[=:]\s*["']?[\w.-]{8,})/gi;
const MAX_ERROR_CHARS = 4000;

export const credentialsIn = (body: object): string[] => Object.keys(body).filter((key) => CREDENTIAL_FIELD.test(key));

function gapsOf({ messages, tools, gaps }: Payload, { isTrace, reply }: Call): Gap[] {
  if (!messages.some(({ role }) => role !== 'system')) return ['no_messages'];
  const usesTools = reply?.tool_calls || messages.some(({ role, tool_calls }) => role === 'tool' || tool_calls);
  const lacksQuestion = isTrace && !messages.some(({ role }) => role === 'user');
  const found: Gap[] = [
    ...gaps,
    ...(lacksQuestion ? ['no_question' as const] : []),
    ...(isTrace && usesTools && tools.length === 0 ? ['no_tool_definitions' as const] : []),
  ];
  return [...new Set(found)];
}

export function caseOfCall(call: Call): ImportedCase {
  const { request: given, title, countWith, isTrace: _isTrace, trace: _trace, dropped = [], ...rest } = call;
  const written = typeof given === 'string' ? given : bodyOf(given);
  const body = typeof given === 'string' ? JSON.parse(given) : given.settings;
  const credentials = credentialsIn(body);
  const request =
    credentials.length > 0
      ? withFields(written, Object.fromEntries(credentials.map((key) => [key, undefined])))
      : written;
  const gaps = typeof given === 'string' ? [] : gapsOf(given, call);
  const error = call.error?.slice(0, MAX_ERROR_CHARS).replace(KEY_IN_TEXT, '***');
  const window = (error && windowInError(error)?.window) || call.window;
  const logged: Logged = withoutUndefined({
    ...rest,
    error,
    user: call.user ?? (typeof body.user === 'string' ? body.user.trim() || undefined : undefined),
    window: window && Number.isInteger(window) && window > 0 ? window : undefined,
    request_digest: (call.reply ?? call.usage ?? error) ? requestDigestOf(request) : undefined,
    gaps: gaps.length > 0 ? gaps : undefined,
    dropped: dropped.length + credentials.length > 0 ? [...dropped, ...credentials] : undefined,
  });
  return withoutUndefined({
    format: CASE_FORMAT,
    title,
    model: findModel(wordOf(body.model)) ? undefined : countWith,
    request,
    logged,
  });
}
