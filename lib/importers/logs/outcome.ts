// A reply, its usage and its error, in any dialect.
import { isRecord } from '../../case/fields';
import type { LoggedReply, LoggedUsage, Outcome } from '../../case/logged';
import { unwrapLangChain } from './langchain';
import { conversationOf } from './messages';
import { listOf, nodeOf, nodesOf, numberOf, textOf, unpacked, withoutUndefined, type Node } from './values';

const FINISH_REASONS = new Map(
  Object.entries({
    end_turn: 'stop',
    stop_sequence: 'stop',
    completed: 'stop',
    max_tokens: 'length',
    max_output_tokens: 'length',
    tool_use: 'tool_calls',
    tool_call: 'tool_calls',
    'tool-calls': 'tool_calls',
  }),
);

export const finishReasonOf = (written: string | undefined): string | undefined =>
  FINISH_REASONS.get(written?.toLowerCase() ?? '') ?? written;

export function usageOf(written: unknown): LoggedUsage | undefined {
  const usage = nodeOf(written);
  const inputDetails = nodeOf(
    usage.prompt_tokens_details ?? usage.input_tokens_details ?? usage.input_token_details ?? usage.prompt_details,
  );
  const outputDetails = nodeOf(
    usage.completion_tokens_details ??
      usage.output_tokens_details ??
      usage.output_token_details ??
      usage.completion_details,
  );
  const [read, made, fresh] = [
    usage.cache_read_input_tokens,
    usage.cache_creation_input_tokens,
    usage.input_tokens,
  ].map((count) => numberOf(count));
  const counts = {
    // Anthropic's `input_tokens` leaves out what was cached.
    input: numberOf(
      usage.prompt_tokens,
      usage.promptTokens,
      usage.prompt,
      fresh === undefined ? undefined : fresh + (read ?? 0) + (made ?? 0),
    ),
    cached: numberOf(inputDetails.cached_tokens, inputDetails.cache_read, read),
    output: numberOf(usage.completion_tokens, usage.completionTokens, usage.completion, usage.output_tokens),
    reasoning: numberOf(outputDetails.reasoning_tokens, outputDetails.reasoning),
  };
  // No prompt is empty: a 0 is a tool's way of saying that it does not know.
  if (!counts.input && !counts.output) return undefined;
  const isCount = (count: number | undefined): boolean => Number.isInteger(count) && count! >= 0;
  return Object.fromEntries(
    Object.entries(counts).filter(([name, count]) => isCount(count) && (name !== 'input' || count)),
  );
}

export function errorOf(written: unknown): string | undefined {
  const error = unpacked(written);
  if (!isRecord(error)) return textOf(error);
  return errorOf(error.error) ?? textOf(error.message, error.error_message, error.detail);
}

/** A stream of chunks as the one reply that they add up to. */
function joinedStream(chunks: Node[]): Node {
  const choices = chunks.flatMap((chunk) => nodesOf(chunk.choices).slice(0, 1));
  const deltas = choices.map(({ delta }) => nodeOf(delta));
  const joined = (pieces: unknown[]): string => pieces.filter((piece) => typeof piece === 'string').join('');
  const pieces = deltas.flatMap(({ tool_calls }) => nodesOf(tool_calls));
  const calls = [...new Set(pieces.map(({ index }) => index))].map((index) => {
    const own = pieces.filter((piece) => piece.index === index).map((piece) => nodeOf(piece.function));
    return { name: joined(own.map(({ name }) => name)), arguments: joined(own.map((piece) => piece.arguments)) };
  });
  const reasoning = joined(deltas.map((delta) => delta.reasoning ?? delta.reasoning_content));
  const message = {
    role: 'assistant',
    content: joined(deltas.map(({ content }) => content)),
    reasoning,
    tool_calls: calls,
  };
  const { usage } = chunks.findLast((chunk) => chunk.usage) ?? {};
  return {
    choices: [{ ...choices.findLast((choice) => choice.finish_reason), message }],
    usage,
    error: chunks.find((chunk) => chunk.error),
  };
}

function bodyOf(written: unknown): unknown {
  const output = unpacked(written);
  if (typeof output === 'string' && /^data: ?\{/.test(output.trimStart()))
    return joinedStream(output.split('\n').map((line) => nodeOf(line.replace(/^data:/, ''))));
  return Array.isArray(output) && nodeOf(output[0]).object === 'chat.completion.chunk'
    ? joinedStream(nodesOf(output))
    : output;
}

export function outcomeOf(written: unknown): Outcome {
  const output = bodyOf(written);
  if (typeof output === 'string') return output ? { reply: { content: output } } : {};
  const body = unwrapLangChain(nodeOf(Array.isArray(output) ? output[0] : output));
  const choice = nodeOf(listOf(body.choices)[0] ?? listOf(body.generations).flat()[0] ?? body);
  const message = unwrapLangChain(nodeOf(choice.message ?? choice));
  const items = Array.isArray(body.output)
    ? body.output
    : Array.isArray(output) && !body.role && !body.message
      ? output
      : undefined;
  const spoken = { role: 'assistant', ...message, content: message.content ?? textOf(choice.text, body.completion) };
  const { messages } = conversationOf(items ?? [{ ...spoken, role: 'assistant' }]);
  const metadata = { ...nodeOf(message.response_metadata), ...nodeOf(choice.generation_info) };
  const finish = textOf(
    choice.finish_reason,
    metadata.finish_reason,
    metadata.stop_reason,
    body.stop_reason,
    nodeOf(body.incomplete_details).reason,
    body.status === 'completed' && 'stop',
  );
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.function));
  const reply: LoggedReply = withoutUndefined({
    content: messages.flatMap(({ content }) => content || []).join('\n') || undefined,
    reasoning: messages.flatMap(({ reasoning }) => reasoning ?? []).join('\n') || undefined,
    tool_calls: calls.length > 0 ? calls : undefined,
    finish_reason: finishReasonOf(finish),
    stop_string: textOf(body.stop_sequence, choice !== body && choice.stop_reason),
  });
  return withoutUndefined({
    reply: Object.keys(reply).length > 0 ? reply : undefined,
    usage: usageOf(
      body.usage ??
        body.usage_metadata ??
        message.usage_metadata ??
        metadata.token_usage ??
        nodeOf(body.llm_output).token_usage,
    ),
    error: errorOf(body.object === 'error' ? body : (body.error ?? body.detail)),
  });
}
