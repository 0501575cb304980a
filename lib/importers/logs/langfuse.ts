// Langfuse's downloads, old and new, and its API's traces and observations.
import { wordOf } from '../../case/fields';
import type { LoggedUsage } from '../../case/logged';
import { isCall, type Call, type Importer, type Payload, type Retrieval } from './call';
import { documentsOf, idOf } from './documents';
import { outcomeOf, usageOf } from './outcome';
import { payloadOf, settingsOf, withInstructions, withTools } from './payload';
import { attributesOf, readAttributes } from './spans';
import { nodeOf, nodesOf, numberOf, textOf, type Node } from './values';

const isObservation = ({ traceId, trace_id, type }: Node): boolean =>
  (traceId ?? trace_id) !== undefined && /^[A-Z]+$/.test(wordOf(type));

/** Keys such as `input_cache_read` are counted apart from `input`, unless the total shows that they are not. */
function usageIn(observation: Node): LoggedUsage | undefined {
  const details = { ...nodeOf(observation.usage), ...nodeOf(observation.usageDetails ?? observation.usage_details) };
  const [input = 0, output = 0, total] = [details.input, details.output, details.total].map((count) => numberOf(count));
  const apart = (side: RegExp): number =>
    total === input + output
      ? 0
      : Object.entries(details).reduce((sum, [key, count]) => sum + (side.test(key) ? (numberOf(count) ?? 0) : 0), 0);
  const find = (pattern: RegExp): unknown => Object.entries(details).find(([key]) => pattern.test(key))?.[1];
  return usageOf({
    prompt_tokens: input + apart(/^(?:input|cache)_/),
    completion_tokens: output + apart(/^output_/),
    cache_read_input_tokens: find(/cache_read|cached/),
    completion_tokens_details: { reasoning_tokens: find(/reasoning/) },
  });
}

function readGeneration(observation: Node, trace: Node): Call {
  const { input, output, level, statusMessage } = observation;
  const parameters = nodeOf(observation.modelParameters ?? observation.model_parameters);
  // What arrived as a span keeps its attributes, and only they may hold the tools.
  const span = readAttributes(attributesOf(nodeOf(observation.metadata).attributes))?.find(isCall);
  const fromSpan = span?.request as Payload | undefined;
  const own = payloadOf(input);
  const fuller = (fromSpan?.messages.length ?? 0) > own.messages.length ? fromSpan! : own;
  const definitions = Object.entries(nodeOf(observation.toolDefinitions)).map(([name, definition]) => ({
    name,
    ...nodeOf(definition),
  }));
  const toolLists = [
    own.tools,
    fromSpan?.tools,
    parameters.tools,
    nodeOf(observation.metadata).tools,
    nodeOf(output).tools,
    definitions,
  ];
  const payload = toolLists.reduce(withTools, withInstructions(fuller, parameters.instructions));
  const model = textOf(observation.model, observation.providedModelName);
  const outcome = outcomeOf(output);
  return {
    source: 'Langfuse',
    isTrace: true,
    title: textOf(observation.name),
    at: textOf(observation.startTime, observation.start_time),
    user: idOf(trace.userId, observation.userId),
    session: idOf(trace.sessionId, observation.sessionId),
    request: {
      ...payload,
      gaps: textOf(parameters.previous_response_id) ? [...payload.gaps, 'previous_response'] : payload.gaps,
      settings: { model, ...fromSpan?.settings, ...settingsOf(parameters), ...own.settings },
    },
    reply: (outcome.reply ?? span?.reply) && { ...span?.reply, ...outcome.reply },
    usage: outcome.usage ?? usageIn(observation),
    error: level === 'ERROR' ? textOf(statusMessage) : outcome.error,
  };
}

export const importLangfuse: Importer = (value) => {
  const root = nodeOf(value);
  const trace = { ...root, ...nodeOf(root.trace) };
  const listed = nodesOf(root.observations ?? trace.observations ?? root.data);
  const observations = isObservation(root) ? [root] : listed;
  if (!observations.some(isObservation) && !(Array.isArray(root.observations) && listed.some(({ type }) => type)))
    return undefined;
  const startOf = (observation: Node): string => wordOf(observation.startTime ?? observation.start_time);
  return observations
    .toSorted((a, b) => Number(startOf(a) > startOf(b)) - Number(startOf(a) < startOf(b)))
    .flatMap((observation): (Call | Retrieval)[] => {
      const id = textOf(observation.traceId, observation.trace_id);
      if (observation.type === 'GENERATION') return [{ ...readGeneration(observation, trace), trace: id }];
      const isRetriever = observation.type === 'RETRIEVER' || /retriever$/i.test(wordOf(observation.name));
      return isRetriever ? [{ trace: id, documents: documentsOf(observation.output) }] : [];
    });
};
