import { wordOf } from '../../case/fields';
import type { Call, Retrieval } from './call';
import { documentsOf } from './documents';
import { finishReasonOf, outcomeOf, usageOf } from './outcome';
import { payloadOf, settingsOf, withTools } from './payload';
import { listOf, nestedUnder, nodeOf, nodesOf, textOf, withoutUndefined, type Node } from './values';

/** An item of a list, whose own keys may still be dotted. */
const itemsUnder = (attributes: Node, list: string, prefix: string): Node[] =>
  nodesOf(nestedUnder(attributes, list)).map((item) => nodeOf(nestedUnder(item, prefix)));

export function readOpenInference(attributes: Node): (Call | Retrieval)[] | undefined {
  const kind = attributes['openinference.span.kind'];
  const messages = itemsUnder(attributes, 'llm.input_messages', 'message');
  if (kind === undefined && messages.length === 0) return undefined;
  // A reranker's input holds those that it dropped too.
  const documents = ['retrieval.documents', 'reranker.input_documents', 'reranker.output_documents']
    .map((name) => documentsOf(nestedUnder(attributes, name)))
    .find((list) => list.length > 0);
  if (wordOf(kind ?? 'LLM').toUpperCase() !== 'LLM') return documents ? [{ documents }] : [];

  const whole = payloadOf(attributes['input.value']);
  const parameters = nodeOf(nestedUnder(attributes, 'llm.invocation_parameters'));
  const listed = messages.length > 0 ? payloadOf(messages) : whole;
  const schemas = itemsUnder(attributes, 'llm.tools', 'tool').map(({ json_schema }) => json_schema);
  const payload = [schemas, whole.tools, listOf(parameters.tools)].reduce(withTools, listed);
  const raw = outcomeOf(attributes['output.value']);
  const [spoken] = itemsUnder(attributes, 'llm.output_messages', 'message');
  const reply = spoken ? { ...raw.reply, ...outcomeOf(spoken).reply } : raw.reply;
  return [
    {
      source: 'OpenInference',
      isTrace: true,
      request: {
        ...payload,
        gaps: [...payload.gaps, ...whole.gaps.filter((gap) => gap === 'previous_response')],
        settings: { model: attributes['llm.model_name'], ...whole.settings, ...settingsOf(parameters) },
      },
      reply:
        reply && withoutUndefined({ finish_reason: finishReasonOf(textOf(attributes['llm.finish_reason'])), ...reply }),
      usage: usageOf(nestedUnder(attributes, 'llm.token_count')) ?? raw.usage,
      retrieved: documents,
    },
  ];
}
