// A request, alone or beside its response: OpenAI's chat completions, Anthropic's Messages, or OpenAI's Responses.
import { isRecord, wordOf } from '../../case/fields';
import type { Call, Importer } from './call';
import { documentsOf, idOf } from './documents';
import { isMessage } from './messages';
import { errorOf, outcomeOf } from './outcome';
import { payloadOf } from './payload';
import { listOf, nodeOf, nodesOf, numberOf, textOf, unpacked, writeJson, type Node } from './values';

const ANTHROPIC_PARTS = new Set(['tool_use', 'tool_result', 'redacted_thinking']);

/** A `system` field alone is Anthropic's only if nothing else is OpenAI's. Otherwise it is a mistake to be reported. */
function isAnthropic(body: Node, messages: Node[]): boolean {
  const hasOwnPart = ({ content }: Node): boolean =>
    Array.isArray(content) &&
    content.some((part) => isRecord(part) && (ANTHROPIC_PARTS.has(wordOf(part.type)) || 'source' in part));
  const tools = nodesOf(body.tools);
  const hasOpenAisOwn =
    messages.some(({ role }) => role !== 'user' && role !== 'assistant') ||
    tools.some((tool) => 'function' in tool) ||
    'chat_template_kwargs' in body;
  return (
    tools.some((tool) => 'input_schema' in tool) ||
    messages.some(hasOwnPart) ||
    ('system' in body && 'max_tokens' in body && !hasOpenAisOwn)
  );
}

/** Which API a body is for. Undefined when it is no request. */
export function dialectOf(body: Node): string | undefined {
  if (!('messages' in body)) {
    const hasInput = typeof body.input === 'string' || (Array.isArray(body.input) && body.input.some(isMessage));
    return hasInput && ('model' in body || 'instructions' in body || 'previous_response_id' in body)
      ? 'OpenAI Responses'
      : undefined;
  }
  const messages = Array.isArray(body.messages) ? body.messages : [];
  if (isAnthropic(body, messages.filter(isRecord))) return 'Anthropic Messages';
  const isForeign = (message: unknown): boolean =>
    isMessage(message) && (!isRecord(message) || !('role' in message) || 'parts' in message);
  return messages.some(isForeign) ? 'LangChain messages' : 'OpenAI';
}

/** A chat-completions body stays exactly as it is. `text` is the body as it was written, where that is known. */
export function requestCall(body: Node, text?: string): Pick<Call, 'source' | 'request'> | undefined {
  const source = dialectOf(body);
  if (source === undefined) return undefined;
  return { source, request: source === 'OpenAI' ? (text?.trim() ?? writeJson(body)) : payloadOf(body) };
}

export const importRequest: Importer = (value) => {
  const call = isRecord(value) ? requestCall(value) : undefined;
  return call && [call];
};

export const importMessages: Importer = (value) => {
  if (!Array.isArray(value) || value.length === 0 || !value.every(isMessage)) return undefined;
  const call = requestCall({ messages: value })!;
  return [{ ...call, source: call.source === 'OpenAI' ? 'message list' : call.source }];
};

/** The body of an HTTP exchange, with or without its address and headers around it. */
function bodyIn(exchange: unknown): unknown {
  const { body, json, data, messages, choices } = nodeOf(exchange);
  return messages || choices ? exchange : (body ?? json ?? data ?? exchange);
}

export const importPair: Importer = (value) => {
  const pair = nodeOf(value);
  // A line of OpenAI's batch files has its request under `body`.
  const exchange = pair.request ?? pair.request_body ?? (pair.url ? pair : undefined);
  const body = bodyIn(exchange);
  const call = isRecord(unpacked(body)) ? requestCall(nodeOf(body), textOf(body)) : undefined;
  if (!call) return undefined;
  const outcome = outcomeOf(bodyIn(pair.response ?? pair.response_body));
  const retrieved = listOf(pair.retrieved ?? pair.documents);
  return [
    {
      ...call,
      ...outcome,
      error: outcome.error ?? errorOf(pair.error),
      at: textOf(pair.timestamp, pair.time, pair.created_at),
      user: idOf(pair.user, pair.user_id),
      session: idOf(pair.session, pair.session_id),
      window: numberOf(pair.max_model_len),
      retrieved: retrieved.length > 0 ? documentsOf(retrieved) : undefined,
      dropped: pair.headers || nodeOf(exchange).headers ? ['headers'] : undefined,
    },
  ];
};
