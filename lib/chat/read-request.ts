// Reads a chat-completions body as vLLM does before it applies the chat template.
import { InputError, type Path } from '../case/input-error';
import { JsonNumber, type Json, type JsonObject } from '../case/json';
import type { Layer, Notice } from '../case/plan';
import { contentParts, isMedium, textOfParts } from './content';
import type { Chain, ChatFormat, Conversation, Message } from './conversation';
import { asArray, asObject, asString, ifText, mistyped } from './json-types';
import { readTool, readToolCall } from './read-tools';
import { framing, piece, type Piece } from './text';

/** A message or a tool definition of a request, under the id that spans and decisions use for it. */
export interface RequestBlock {
  id: string;
  layer: Layer;
  /** The role, or the tool's name. */
  label: string;
  text: string;
  path: ['messages' | 'tools', number];
}

export interface ChatRequest {
  model?: string;
  conversation: Conversation;
  /** The messages before developer messages were merged. The same list when there is none. */
  unmerged: Message[];
  blocks: RequestBlock[];
  outputLimit?: number;
  thinkingBudget?: number;
  notices: Notice[];
}

export function readRequest(json: Json, mayBeEmpty = false, format?: ChatFormat): ChatRequest {
  const body = asObject(json, []);
  const notices = noticesFor(body);
  const blocks: RequestBlock[] = [];

  const written = asArray(body.get('messages'), ['messages']).map((message, index) =>
    asObject(message, ['messages', index]),
  );
  if (written.length === 0 && !mayBeEmpty) throw new InputError('empty_field', {}, { path: ['messages'] });
  const question = written.findLastIndex((message) => message.get('role') === 'user');
  const messages = written.map((message, index): Message => {
    const path: RequestBlock['path'] = ['messages', index];
    const role = asString(message.get('role'), [...path, 'role']);
    const source = { layer: index === question ? 'question' : layerOf(role), block: `message-${index + 1}` } as const;
    const content = message.get('content');
    const parts = contentParts(content, role, [...path, 'content']);
    const medium = format?.takesMedia ? undefined : parts.find(isMedium);
    if (medium) throw new InputError('not_text_content', { type: medium.type }, { path: medium.path });
    const text = textOfParts(parts);
    // A model's own template may print any role.
    if (!KNOWN_ROLES.has(role) && !format?.mentions)
      notices.push({ code: 'unknown_role', severity: 'warning', params: { role }, block: source.block });
    const reasoning = message.get('reasoning') ?? message.get('reasoning_content');
    blocks.push({ id: source.block, layer: source.layer, label: role, text, path });
    return {
      role,
      source,
      content: piece(text, source),
      parts: typeof content === 'string' ? undefined : parts,
      name: ifText(message.get('name')),
      toolCallId: ifText(message.get('tool_call_id')),
      reasoning: ifText(reasoning),
      toolCalls: asArray(message.get('tool_calls') ?? [], [...path, 'tool_calls']).map((call, number) =>
        readToolCall(call, [...path, 'tool_calls', number], () =>
          notices.push({ code: 'arguments_dropped', severity: 'warning', params: {}, block: source.block }),
        ),
      ),
    };
  });

  let tools: Chain<Piece> | undefined;
  for (const [index, tool] of asArray(body.get('tools') ?? [], ['tools']).entries()) {
    const { name, json: text } = readTool(tool, ['tools', index]);
    const id = `tool-${index + 1}`;
    blocks.push({ id, layer: 'tools', label: name, text, path: ['tools', index] });
    tools = { item: { text, layer: 'tools', block: id }, rest: tools };
  }

  const model = body.get('model') ?? undefined;
  const budget = body.get('thinking_token_budget');
  return {
    model: model === undefined ? model : asString(model, ['model']),
    conversation: {
      messages: format?.mentions?.(/(["'])developer\1/) ? messages : mergeDeveloperMessages(messages),
      tools,
      thinking: thinkingOf(body),
      ending: endingOf(body),
      settings: format?.mentions && settingsOf(body),
    },
    unmerged: messages,
    blocks,
    outputLimit: limitOf(body, 'max_completion_tokens') ?? limitOf(body, 'max_tokens'),
    thinkingBudget: budget instanceof JsonNumber && Number(budget.source) >= 0 ? Number(budget.source) : undefined,
    notices,
  };
}

const KNOWN_ROLES = new Set(['system', 'developer', 'user', 'assistant', 'tool']);

function layerOf(role: string): Layer {
  if (role === 'system' || role === 'developer') return 'system';
  return role === 'tool' ? 'tool_results' : 'history';
}

export const contentText = (content: Json | undefined, role: string, path: Path): string =>
  textOfParts(contentParts(content, role, path));

/** With a developer message present, it and every system message become one system message at the front. */
function mergeDeveloperMessages(messages: Message[]): Message[] {
  if (!messages.some(({ role }) => role === 'developer')) return messages;
  const instructions = messages.filter(({ source }) => source.layer === 'system');
  if (instructions.length === 1 && instructions[0] === messages[0])
    return messages.with(0, { ...messages[0]!, role: 'system' });
  const texts = instructions.map(({ content }) => content as Piece).filter(({ text }) => text);
  const content = texts.map((text, index) => [framing(index > 0 ? '\n\n' : ''), text]);
  return [
    { role: 'system', content, source: instructions[0]!.source, isMerged: true },
    ...messages.filter(({ source }) => source.layer !== 'system'),
  ];
}

function settingsOf(body: JsonObject): JsonObject {
  const own = ['reasoning_effort', 'documents'].flatMap((name): [string, Json][] => {
    const value = body.get(name) ?? null;
    return value === null ? [] : [[name, value]];
  });
  return new Map([...asObject(body.get('chat_template_kwargs') ?? new Map(), ['chat_template_kwargs']), ...own]);
}

function thinkingOf(body: JsonObject): boolean | undefined {
  const kwargs = asObject(body.get('chat_template_kwargs') ?? new Map(), ['chat_template_kwargs']);
  // The template looks for the boolean: "false" and 0 leave thinking on.
  if (kwargs.has('enable_thinking')) return kwargs.get('enable_thinking') !== false;
  const effort = body.get('reasoning_effort') ?? undefined;
  return effort === undefined ? undefined : effort !== 'none';
}

function endingOf(body: JsonObject): Conversation['ending'] {
  const opensReply = body.get('add_generation_prompt') !== false;
  if (body.get('continue_final_message') !== true) return opensReply ? 'reply' : 'none';
  if (opensReply) throw new InputError('continue_and_reply', {}, { path: ['continue_final_message'] });
  return 'continue';
}

function limitOf(body: JsonObject, key: string): number | undefined {
  const value = body.get(key) ?? undefined;
  if (value === undefined) return undefined;
  const limit = value instanceof JsonNumber ? Number(value.source) : typeof value === 'string' ? Number(value) : NaN;
  if (!Number.isInteger(limit)) return mistyped(value, 'int', [key]);
  if (limit < 1) throw new InputError('too_small', { minimum: 1 }, { path: [key] });
  return limit;
}

/** Fields with which the server would build another prompt than the one shown. */
function noticesFor(body: JsonObject): Notice[] {
  const notices: Notice[] = [];
  if (body.get('chat_template')) notices.push({ code: 'own_template', severity: 'warning', params: {} });
  if (body.get('truncate_prompt_tokens')) notices.push({ code: 'server_truncates', severity: 'warning', params: {} });
  return notices;
}
