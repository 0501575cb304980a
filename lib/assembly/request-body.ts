import type { AssembledCase } from '../case/case';
import type { Prompt } from '../case/prompt';
import { itemsOf, messagesOf, type Conversation, type Message } from '../chat/conversation';
import { STREAMING_FIELDS } from '../chat/streaming';
import { plainText, type Piece } from '../chat/text';
import type { Settings } from './settings';

/** The chat-completions body that makes vLLM render exactly this conversation. */
export function requestBody(
  conversation: Conversation,
  subject: AssembledCase,
  prompt: Prompt,
  settings: Settings,
  maxTokens: number | undefined,
): string {
  const tools = itemsOf(conversation.tools).reverse().map(toolBody);
  return JSON.stringify({
    model: subject.served_as ?? subject.model,
    messages: messagesOf(conversation.messages).map(messageBody),
    ...(tools.length > 0 && { tools, tool_choice: 'auto' }),
    max_tokens: maxTokens,
    ...settings.sampling,
    ...subject.sampling,
    extra: undefined,
    response_format: prompt.response_format,
    // Always a boolean: without one, vLLM's reasoning parser assumes thinking and misfiles a plain answer.
    chat_template_kwargs: { enable_thinking: settings.thinking },
    thinking_token_budget: settings.thinking_budget,
    ...STREAMING_FIELDS,
  });
}

/** The template prints an absent description or schema as null; not every server accepts one that is sent so. */
function toolBody({ text }: Piece): object {
  const { name, description, parameters } = JSON.parse(text).function;
  return {
    type: 'function',
    function: { name, description: description ?? undefined, parameters: parameters ?? undefined },
  };
}

function messageBody({ role, content, toolCalls, toolCallId }: Message): object {
  const calls = toolCalls?.map(({ id, name, argumentsJson }, index) => ({
    id: id ?? `call_${index + 1}`,
    type: 'function',
    function: { name, arguments: argumentsJson },
  }));
  return {
    role,
    content: plainText(content).toWellFormed(),
    tool_calls: calls?.length ? calls : undefined,
    tool_call_id: toolCallId,
  };
}
