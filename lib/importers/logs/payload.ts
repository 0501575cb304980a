// A request in any dialect, as a tracing tool holds it under "input".
import { isRecord } from '../../case/fields';
import type { Payload } from './call';
import { conversationOf, isMessage } from './messages';
import { listOf, nodeOf, nodesOf, numberOf, textOf, unpacked, withoutUndefined, type Node } from './values';

const NUMBERS = [
  'temperature',
  'top_p',
  'top_k',
  'min_p',
  'presence_penalty',
  'frequency_penalty',
  'repetition_penalty',
  'seed',
  'thinking_token_budget',
  'truncate_prompt_tokens',
];
const AS_THEY_ARE = [
  'chat_template_kwargs',
  'enable_thinking',
  'reasoning_effort',
  'truncation_side',
  'add_generation_prompt',
  'continue_final_message',
  'user',
];

/** Undefined for a tool that the provider runs itself, such as a web search, whose definition is not in the request. */
function toolOf(written: Node): Node | undefined {
  if (isRecord(written.function)) return written;
  const parameters =
    written.parameters ?? written.input_schema ?? written.inputSchema ?? written.parameters_json_schema;
  const isFunction = parameters !== undefined || [undefined, 'function', 'custom'].includes(written.type as string);
  if (!isFunction || typeof written.name !== 'string') return undefined;
  return {
    type: 'function',
    function: withoutUndefined({
      name: written.name,
      description: written.description,
      parameters: unpacked(parameters),
    }),
  };
}

function toolChoiceOf(written: unknown): unknown {
  const choice = unpacked(written);
  if (!isRecord(choice) || 'function' in choice) return choice;
  if (typeof choice.name === 'string') return { type: 'function', function: { name: choice.name } };
  return choice.type === 'any' ? 'required' : choice.type;
}

function formatOf({ response_format, text }: Node): unknown {
  const { type, ...schema } = nodeOf(nodeOf(text).format);
  if (isRecord(unpacked(response_format))) return unpacked(response_format);
  return type === 'json_schema' ? { type, json_schema: schema } : type === 'json_object' ? { type } : undefined;
}

/** A client library merges `extra_body` into the request, and a trace is made before it has. */
export function settingsOf(written: unknown): Node {
  const all = { ...nodeOf(written), ...nodeOf(nodeOf(written).model_kwargs), ...nodeOf(nodeOf(written).extra_body) };
  const limit = numberOf(all.max_completion_tokens, all.max_tokens, all.max_output_tokens, all.maxTokens);
  const stop = [unpacked(all.stop ?? all.stop_sequences) ?? []].flat();
  const thinking = nodeOf(all.thinking).type;
  return withoutUndefined({
    model: textOf(all.model, all.model_name),
    max_tokens: limit && limit > 0 ? limit : undefined,
    ...Object.fromEntries(NUMBERS.map((name) => [name, numberOf(all[name])])),
    ...Object.fromEntries(AS_THEY_ARE.map((name) => [name, unpacked(all[name])])),
    ...(thinking !== undefined && { chat_template_kwargs: { enable_thinking: thinking !== 'disabled' } }),
    stop: stop.length > 0 ? stop : undefined,
    tool_choice: toolChoiceOf(all.tool_choice),
    response_format: formatOf(all),
  });
}

export function withTools(payload: Payload, definitions: unknown): Payload {
  if (payload.tools.length > 0) return payload;
  const tools = nodesOf(definitions).map(toolOf);
  const gaps: Payload['gaps'] = tools.includes(undefined) ? [...payload.gaps, 'hosted_tools'] : payload.gaps;
  return { ...payload, tools: tools.filter((tool) => tool !== undefined), gaps };
}

export function withInstructions(payload: Payload, instructions: unknown): Payload {
  const isSaid = payload.messages.some(({ role }) => role === 'system');
  const { messages } = conversationOf({
    role: 'system',
    content: Array.isArray(unpacked(instructions)) ? listOf(instructions) : instructions,
  });
  return isSaid || !messages[0]?.content ? payload : { ...payload, messages: [...messages, ...payload.messages] };
}

export function payloadOf(written: unknown): Payload {
  const input = unpacked(written);
  if (typeof input === 'string') return payloadOf(input ? [{ role: 'user', content: input }] : []);
  const isBare = Array.isArray(input) || isMessage(input);
  const body = isBare ? {} : { ...nodeOf(input), ...nodeOf(nodeOf(input).kwargs) };
  const inner = isBare
    ? input
    : unpacked(body.messages ?? body.input ?? body.prompt ?? listOf(body.prompts)[0] ?? listOf(body.args)[0] ?? []);
  const { messages, tools, gaps } = isBare || Array.isArray(inner) ? conversationOf(inner) : payloadOf(inner);
  if (textOf(body.previous_response_id, body.conversation)) gaps.push('previous_response');
  const bare = { messages, tools: [], gaps, settings: settingsOf(body) };
  return withInstructions(
    withTools(bare, tools.length > 0 ? tools : (body.tools ?? body.functions)),
    body.system ?? body.instructions,
  );
}
