// Chat messages as OpenAI, Anthropic, the Responses API, OpenTelemetry and LangChain write them.
import { isRecord, wordOf } from '../../case/fields';
import type { Message, Payload } from './call';
import { unwrapLangChain } from './langchain';
import { asText, listOf, nodeOf, nodesOf, textOf, unpacked, withoutUndefined, type Node } from './values';

export type Conversation = Pick<Payload, 'messages' | 'tools' | 'gaps'>;
type ToolCall = NonNullable<Message['tool_calls']>[number];

const ROLES = new Map(
  Object.entries({ human: 'user', ai: 'assistant', model: 'assistant', function: 'tool', chat: 'user' }).concat(
    ['system', 'developer', 'user', 'assistant', 'tool'].map((role) => [role, role]),
  ),
);
const CALL_PARTS = new Set(['tool_use', 'tool_call', 'tool-call', 'function_call']);
const RESULT_PARTS = new Set(['tool_result', 'tool_call_response', 'tool-result', 'function_call_output']);
const REASONING_PARTS = new Set(['thinking', 'reasoning', 'redacted_thinking']);
const TEXT_PARTS = new Set([
  'text',
  'input_text',
  'output_text',
  'summary_text',
  'reasoning_text',
  'refusal',
  'undefined',
]);

function callOf(written: Node): ToolCall {
  const call = { ...written, ...nodeOf(written.tool_call) };
  const called = { ...call, ...nodeOf(call.function) };
  const name = textOf(called.name, called.toolName) ?? '';
  const id = textOf(call.call_id, call.toolCallId, call.id);
  return {
    id,
    type: 'function',
    function: { name, arguments: asText(called.arguments ?? called.args ?? called.input ?? {}) },
  };
}

/** Reads messages one by one, because a call, its reasoning and its results may each be an item of their own. */
class Reader implements Conversation {
  readonly messages: Message[] = [];
  readonly tools: Node[] = [];
  readonly gaps: Payload['gaps'] = [];

  add(item: unknown): void {
    if (Array.isArray(item))
      return typeof item[0] === 'string'
        ? this.add({ role: item[0], content: item[1] })
        : item.forEach((each) => this.add(each));
    const outer = unwrapLangChain(nodeOf(item));
    const written = isRecord(outer.message) ? { ...outer, ...unwrapLangChain(outer.message) } : outer;
    const type = wordOf(written.type);
    // An item of the Responses API is a part with no message around it.
    if (written.role === undefined && (CALL_PARTS.has(type) || RESULT_PARTS.has(type) || REASONING_PARTS.has(type))) {
      const last = this.messages.at(-1);
      return this.addMessage(
        'assistant',
        {},
        [written],
        last?.role === 'assistant' && !RESULT_PARTS.has(type) ? last : undefined,
      );
    }
    const role = this.roleOf(written);
    if (role === undefined) return void (written.type !== undefined && this.gaps.push('hosted_tools'));
    // LangChain's callback for Langfuse files the definitions of tools as messages.
    if (
      role === 'tool' &&
      isRecord(written.content) &&
      ('function' in written.content || 'input_schema' in written.content)
    )
      return void this.tools.push(written.content);
    const last = this.messages.at(-1);
    const followsReasoning =
      role === 'assistant' && last?.role === role && last.reasoning && !last.content && !last.tool_calls;
    this.addMessage(
      role,
      written,
      partsOf(written.parts ?? written.contents ?? written.content, role),
      followsReasoning ? last : undefined,
    );
  }

  private roleOf(written: Node): string | undefined {
    const named = textOf(written.role, /^gen_ai\.(\w+)\.message$/.exec(wordOf(written['event.name']))?.[1]);
    const known = ROLES.get((named ?? wordOf(written.type)).toLowerCase());
    if (known || !named) return known;
    // And it files a result under the tool's name.
    return this.messages.some(({ tool_calls }) => tool_calls?.some((call) => call.function.name === named))
      ? 'tool'
      : named;
  }

  private addMessage(role: string, written: Node, parts: Node[], continued?: Message): void {
    const extra = nodeOf(written.additional_kwargs);
    const listed = [written.tool_calls, extra.tool_calls].map(nodesOf).find((calls) => calls.length > 0) ?? [];
    const calls = [...listed, ...[written.function_call ?? extra.function_call].filter(isRecord)].map(callOf);
    const texts: string[] = [];
    const thoughts = [
      textOf(written.reasoning, written.reasoning_content, extra.reasoning_content, extra.reasoning) ?? [],
    ].flat();
    let results = 0;
    for (const part of parts) {
      const type = wordOf(part.type);
      if (CALL_PARTS.has(type)) calls.push(...(listed.length > 0 ? [] : [callOf(part)]));
      else if (REASONING_PARTS.has(type))
        thoughts.push(textOf(part.thinking, part.text) ?? this.textIn(part.content ?? part.summary));
      else if (!RESULT_PARTS.has(type)) texts.push(this.textIn([part]));
      else {
        const id = textOf(part.tool_use_id, part.call_id, part.toolCallId, part.id);
        results = this.messages.push({
          role: 'tool',
          tool_call_id: id,
          content: this.textIn(part.content ?? part.response ?? part.output ?? part.result),
        });
      }
    }
    const content = [continued?.content, ...texts].filter(Boolean).join('\n');
    if (results > 0 && !content && calls.length === 0) return;
    const allCalls = [...(continued?.tool_calls ?? []), ...calls];
    const message = withoutUndefined({
      role,
      content,
      reasoning: [continued?.reasoning, ...thoughts].filter(Boolean).join('\n') || undefined,
      tool_calls: allCalls.length > 0 ? allCalls : undefined,
      tool_call_id: role === 'tool' ? textOf(written.tool_call_id, written.id) : undefined,
    });
    if (continued) Object.assign(continued, message);
    else this.messages.push(message);
  }

  private textIn(content: unknown): string {
    if (!isPartList(content)) return asText(content);
    const texts = content.map((written) => {
      const part: Record<string, unknown> =
        typeof written === 'string'
          ? { text: written }
          : { ...nodeOf(written), ...nodeOf(nodeOf(written).message_content) };
      if (TEXT_PARTS.has(wordOf(part.type))) return asText(part.text ?? part.content ?? part.refusal);
      this.gaps.push('media');
      return '';
    });
    return texts.filter(Boolean).join('\n');
  }
}

const KNOWN_PART = /text|image|audio|file|document|blob|uri|video|tool|function|think|reason|refusal/;

/** A tool's result may be a list of anything, and is then data. */
function isPartList(content: unknown): content is unknown[] {
  const isPart = (part: unknown): boolean =>
    isRecord(part) &&
    (KNOWN_PART.test(wordOf(part.type)) ||
      'message_content' in part ||
      (Object.keys(part).length === 1 && 'text' in part));
  return Array.isArray(content) && (content.length === 0 || content.some(isPart));
}

function partsOf(content: unknown, role: string): Node[] {
  // Some tools log a list of parts as its JSON text. In a tool's result, or with other types in it, it is just text.
  const inner = role === 'tool' ? content : unpacked(content);
  const isLoggedList =
    Array.isArray(inner) &&
    inner.length > 0 &&
    inner.every((part) => /^(?:in|out)put_text$/.test(wordOf(nodeOf(part).type)));
  const parts = isLoggedList ? inner : content;
  if (!isPartList(parts)) return [{ text: asText(parts) }];
  return parts.map((part) =>
    typeof part === 'string' ? { text: part } : { ...nodeOf(part), ...nodeOf(nodeOf(part).message_content) },
  );
}

export function conversationOf(items: unknown): Conversation {
  const reader = new Reader();
  reader.add(Array.isArray(unpacked(items)) ? listOf(items) : [items]);
  return reader;
}

/** Whether a value is a chat message in some dialect. */
export function isMessage(value: unknown): boolean {
  if (Array.isArray(value))
    return typeof value[0] === 'string'
      ? value.length === 2 && ROLES.has(value[0])
      : value.length > 0 && value.every(isMessage);
  const { role, type, content } = unwrapLangChain(nodeOf(value));
  return (
    typeof role === 'string' ||
    (ROLES.has(wordOf(type)) && content !== undefined) ||
    CALL_PARTS.has(wordOf(type)) ||
    RESULT_PARTS.has(wordOf(type))
  );
}
