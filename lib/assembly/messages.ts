// Stored messages, tool definitions and tool results as they are sent.
import type { ToolBlock, ToolResultBlock, TurnMessage } from '../case/block';
import { fromPlain } from '../case/json';
import { oncePer } from '../case/once-per';
import type { Message, ToolCall } from '../chat/conversation';
import { printedArguments, readTool } from '../chat/read-tools';
import { piece, type Source } from '../chat/text';
import { BoundedCache } from '../tokenizer/bounded-cache';

/** Neutralises markers in a block's text. */
export type Clean = (text: string) => string;

/** For a catalogue that arrives as a new copy with each question. */
const definitions = new BoundedCache<string>(4_000_000);

export const toolJson = oncePer(({ definition: { name, description, parameters } }: ToolBlock): string => {
  const tool = { function: { name, description, parameters } };
  const key = JSON.stringify(tool);
  return definitions.get(key) ?? definitions.set(key, readTool(fromPlain(tool), []).json);
});

/** A leading think block; with a template that opens it itself, a reply holds only the closing tag's line. */
const OLD_REASONING = /^(?:\s*<think>[^]*?<\/think>|[^]*?\n<\/think>\n)\s*/;

export function withoutReasoning({ role, content = '' }: TurnMessage): string {
  return role === 'assistant' && content.includes('</think>') ? content.replace(OLD_REASONING, '') : content;
}

function callOf(id: string | undefined, name: string, written: unknown, clean: Clean): ToolCall {
  return { id, name: clean(name), argumentsJson: clean(printedArguments(fromPlain(written ?? null)) ?? '{}') };
}

/** Stored messages as they are sent again: without their reasoning, and with markers neutralised. */
export function cleanMessages(messages: TurnMessage[], source: Source, clean: Clean): Message[] {
  return messages.map((message) => ({
    role: message.role,
    source,
    content: piece(clean(withoutReasoning(message)), source),
    toolCallId: message.tool_call_id,
    toolCalls:
      message.role === 'assistant'
        ? message.tool_calls?.map(({ id, function: called }) => callOf(id, called.name, called.arguments, clean))
        : undefined,
  }));
}

/** The call that a stored result answers. */
export function callFor({ id, tool, arguments: written }: ToolResultBlock, clean: Clean): ToolCall {
  return callOf(`call_${id}`, tool ?? id, written, clean);
}

/** A call and its result, as if the model had just made it. */
export function simulatedCall(call: ToolCall, result: Message['content'], source: Source): Message[] {
  return [
    { role: 'assistant', source, content: [], toolCalls: [call] },
    { role: 'tool', source, content: result, toolCallId: call.id },
  ];
}
