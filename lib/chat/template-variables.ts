// A conversation as the variables that vLLM and transformers hand to a chat template.
import { parseJson } from '../case/json';
import { isMedium } from './content';
import { itemsOf, messagesOf, type Conversation, type Message, type ToolCall } from './conversation';
import { joined, traced, type Str } from './jinja/strings';
import { fromJson, owned, type Dict, type Value } from './jinja/values';
import { piece, type Piece, type Source } from './text';

const dict = (fields: Record<string, Value>): Dict =>
  new Map(Object.entries(fields).filter(([, value]) => value !== undefined));

const ownJson = (json: string, { layer, block }: Source): Dict =>
  owned(fromJson(parseJson(json)) as Dict, { layer, block, takesFraming: true });

function callValue({ id, name, argumentsJson }: ToolCall, index: number, source: Source): Dict {
  const called = dict({ arguments: ownJson(argumentsJson, source), name: traced(piece(name, source)) });
  return dict({ id: id ?? `call_${index + 1}`, function: called, type: 'function' });
}

export class TemplateVariables {
  /** The planner renders the same messages and tools again for each block that it tries. */
  private readonly known = new WeakMap<Message | Piece, Dict>();

  /** `takesParts` is whether the template wants each content as a list of parts. */
  constructor(private readonly takesParts: boolean) {}

  /** `tag` is added to the last message's text. */
  of({ messages, tools, thinking, ending, settings }: Conversation, tag: string): Map<string, Value> {
    const all = messagesOf(messages);
    const variables = new Map<string, Value>([
      ['documents', null],
      ['enable_thinking', thinking],
    ]);
    for (const [name, value] of settings ?? []) variables.set(name, fromJson(value));
    const values = all.map((message) =>
      tag && message === all.at(-1) ? this.message(message, tag) : this.remember(message, () => this.message(message)),
    );
    const definitions = itemsOf(tools).map((tool) => this.remember(tool, () => ownJson(tool.text, tool)));
    return variables
      .set('messages', values)
      .set('tools', tools ? definitions.reverse() : null)
      .set('add_generation_prompt', ending === 'reply');
  }

  private remember(key: Message | Piece, make: () => Dict): Dict {
    return this.known.get(key) ?? this.known.set(key, make()).get(key)!;
  }

  private message(message: Message, tag = ''): Dict {
    const { role, source, name, toolCallId } = message;
    const { reasoning, toolCalls = [] } = role === 'assistant' ? message : {};
    const thought = reasoning === undefined ? undefined : traced(piece(reasoning, source));
    const fields = dict({
      role,
      content: this.content(message, tag),
      tool_calls: toolCalls.length > 0 ? toolCalls.map((call, index) => callValue(call, index, source)) : undefined,
      reasoning: thought,
      reasoning_content: thought,
      thinking: thought,
      tool_call_id: role === 'tool' ? toolCallId : undefined,
      name,
    });
    return owned(fields, { ...source, takesFraming: false });
  }

  private content({ role, content, parts, source, isMerged }: Message, tag: string): Value {
    const textPart = (text: Str): Dict => dict({ type: 'text', text });
    const whole = joined([traced(content), tag]);
    if (!this.takesParts || isMerged) return whole;
    if (role === 'tool' && !parts?.some(isMedium)) return whole;
    if (!parts) return [textPart(whole)];
    const last = parts.findLastIndex((part) => !isMedium(part));
    return parts.map((part, index) =>
      isMedium(part)
        ? dict({ type: part.kind })
        : textPart(joined([traced(piece(part, source)), index === last ? tag : ''])),
    );
  }
}
