// OpenTelemetry's conventions for generative AI, in their present form and the older ones.
import { wordOf } from '../../case/fields';
import type { Call, Retrieval } from './call';
import { documentsOf } from './documents';
import { finishReasonOf, outcomeOf, usageOf } from './outcome';
import { payloadOf, settingsOf, withInstructions, withTools } from './payload';
import { listOf, nestedUnder, nodeOf, nodesOf, textOf, withoutUndefined, type Node } from './values';

const NOT_CHAT = /embedding|tool|agent|retriev|workflow/;

export function readGenAi(attributes: Node, spanEvents: Node[]): (Call | Retrieval)[] | undefined {
  if (!Object.keys(attributes).some((key) => key.startsWith('gen_ai.'))) return undefined;
  const get = (name: string): unknown => attributes[`gen_ai.${name}`];
  const retrieved = get('retrieval.documents') === undefined ? undefined : documentsOf(get('retrieval.documents'));
  const isChat =
    !NOT_CHAT.test(wordOf(get('operation.name') ?? '')) &&
    (get('request.model') ??
      get('operation.name') ??
      get('input.messages') ??
      nestedUnder(attributes, 'gen_ai.prompt'));
  if (!isChat) return retrieved ? [{ documents: retrieved }] : [];

  const events = [...spanEvents, ...nodesOf(attributes.events)].map((event): Node => ({
    ...nodeOf(event['gen_ai.event.content']),
    ...event,
  }));
  const fromEvent = (name: string): unknown => events.find((event) => event[name])?.[name];
  const messageEvents = events.filter((event) => /^gen_ai\.\w+\.message$/.test(wordOf(event['event.name'])));
  const input =
    get('input.messages') ??
    fromEvent('gen_ai.input.messages') ??
    nestedUnder(attributes, 'gen_ai.prompt') ??
    fromEvent('gen_ai.prompt');
  const output =
    get('output.messages') ??
    fromEvent('gen_ai.output.messages') ??
    nestedUnder(attributes, 'gen_ai.completion') ??
    fromEvent('gen_ai.completion');
  const { function_tools, output_tools } = nodeOf(attributes.model_request_parameters);
  const tools = get('tool.definitions') ??
    nestedUnder(attributes, 'llm.request.functions') ?? [...listOf(function_tools), ...listOf(output_tools)];
  const payload = withTools(withInstructions(payloadOf(input ?? messageEvents), get('system_instructions')), tools);

  const settings = { ...payload.settings, ...settingsOf(nestedUnder(attributes, 'gen_ai.request')) };
  const { reply } = outcomeOf(output ?? events.find((event) => event['event.name'] === 'gen_ai.choice'));
  const finish = finishReasonOf(textOf(listOf(get('response.finish_reasons'))[0]));
  const usage = usageOf({
    prompt_tokens: get('usage.input_tokens') ?? get('usage.prompt_tokens'),
    completion_tokens: get('usage.output_tokens') ?? get('usage.completion_tokens'),
    cache_read_input_tokens: get('usage.cache_read.input_tokens'),
    completion_tokens_details: { reasoning_tokens: get('usage.reasoning.output_tokens') },
  });
  return [
    {
      source: 'OpenTelemetry',
      isTrace: true,
      request: { ...payload, settings: { model: get('response.model'), ...settings } },
      reply: reply && withoutUndefined({ finish_reason: finish, ...reply }),
      usage,
      retrieved,
      error: textOf(attributes['error.message'], attributes['error.type']),
    },
  ];
}
