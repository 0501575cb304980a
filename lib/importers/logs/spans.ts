// OpenTelemetry spans, bare or in the OTLP wrapper, with the GenAI or the OpenInference conventions.
import { isRecord, wordOf } from '../../case/fields';
import type { Call, Importer, Retrieval } from './call';
import { idOf } from './documents';
import { readGenAi } from './genai';
import { readOpenInference } from './openinference';
import { listOf, nodeOf, nodesOf, numberOf, textOf, type Node } from './values';

function plainValue(written: unknown): unknown {
  const { stringValue, intValue, doubleValue, boolValue, arrayValue, kvlistValue } = nodeOf(written);
  if (arrayValue) return listOf(nodeOf(arrayValue).values).map(plainValue);
  return kvlistValue
    ? attributesOf(nodeOf(kvlistValue).values)
    : (stringValue ?? numberOf(intValue, doubleValue) ?? boolValue);
}

/** Under their dotted names, be they OTLP's list of pairs, nested as Phoenix exports them, or flat already. */
export function attributesOf(written: unknown): Node {
  if (Array.isArray(written))
    return Object.fromEntries(nodesOf(written).map(({ key, value }) => [wordOf(key), plainValue(value)]));
  const flatten = (node: Node, prefix: string, depth: number): [string, unknown][] =>
    Object.entries(node).flatMap(([key, value]) =>
      isRecord(value) && depth < 2 && !key.includes('.') && (depth > 0 || NAMESPACES.has(key))
        ? flatten(value, `${prefix}${key}.`, depth + 1)
        : [[(prefix + key).replace(/^attributes\./, ''), value] as [string, unknown]],
    );
  return Object.fromEntries(flatten(nodeOf(written), '', 0));
}

const NAMESPACES = new Set(['llm', 'gen_ai', 'openinference', 'retrieval', 'reranker', 'session', 'user']);

/** Undefined when they are in neither convention. */
export function readAttributes(attributes: Node, events: Node[] = []): (Call | Retrieval)[] | undefined {
  return readOpenInference(attributes) ?? readGenAi(attributes, events);
}

function startOf({ start_time, startTime, startTimeUnixNano }: Node): string | undefined {
  const nanoseconds = numberOf(startTimeUnixNano);
  return (
    textOf(start_time, startTime) ??
    (nanoseconds === undefined ? undefined : (new Date(nanoseconds / 1e6).toJSON() ?? undefined))
  );
}

function readSpan(span: Node): (Call | Retrieval)[] | undefined {
  const attributes = attributesOf(span.attributes ?? span);
  const events = nodesOf(span.events).map((event): Node => ({
    ...attributesOf(event.attributes),
    ...nodeOf(event.body),
    'event.name': event.name,
  }));
  const status = nodeOf(span.status);
  const hasFailed = status.code === 2 || /error/i.test(wordOf(status.code ?? status.status_code ?? span.status_code));
  const error = textOf(
    ...events.map((event) => event['exception.message']),
    hasFailed && textOf(status.message, status.description, span.status_message),
  );
  const trace = textOf(span.traceId, span.trace_id, nodeOf(span.context).trace_id, span['context.trace_id']);
  const who = { user: idOf(attributes['user.id']), session: idOf(attributes['session.id']) };
  const found = readAttributes(attributes, events)?.map((each) =>
    'source' in each
      ? { ...each, ...who, trace, title: textOf(span.name), at: startOf(span), error: error ?? each.error }
      : { ...each, trace },
  );
  // A trace also holds spans that have nothing to do with models.
  return found ?? (trace && (span.spanId ?? span.span_id ?? span.context) ? [] : undefined);
}

export const importSpans: Importer = (value) => {
  const root = nodeOf(value);
  if (!root.resourceSpans && !root.spans) return isRecord(value) ? readSpan(root) : undefined;
  const scopes = root.spans ? [root] : nodesOf(root.resourceSpans).flatMap(({ scopeSpans }) => nodesOf(scopeSpans));
  return scopes.flatMap(({ spans }) => nodesOf(spans).flatMap((span) => readSpan(span) ?? []));
};
