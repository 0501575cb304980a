// A prompt that has already been through the chat template, turned back into a request that gives the same text.
import { wordOf } from '../../case/fields';
import { withLineFeeds } from '../../case/file-text';
import { parseJson } from '../../case/json';
import type { TemplateVariant } from '../../case/models';
import { Qwen3ChatMl } from '../../chat/qwen3-chatml';
import { readRequest } from '../../chat/read-request';
import { plainText } from '../../chat/text';
import { bodyOf } from './body';
import type { Call, Message, Payload } from './call';
import { asText, nodeOf, textOf, type Node } from './values';

const START = '<|im_start|>';
const TURN = /^(\w+)\n?([^]*?)(<\|im_end\|>\s*)?$/;
const TOOLS = {
  heading: '# Tools\n\nYou may call one or more functions',
  opening: '\n<tools>\n',
  closing: '\n</tools>\n\nFor each function call,',
};
const CALL = /\n?<tool_call>\n(\{.*\})\n<\/tool_call>/g;
const RESULTS = /^<tool_response>\n([^]*)\n<\/tool_response>$/;
const MODEL_OF: Record<TemplateVariant, string | undefined> = {
  hybrid: undefined,
  instruct: 'Qwen/Qwen3-4B-Instruct-2507',
  thinking: 'Qwen/Qwen3-4B-Thinking-2507',
};

export const isChatMl = (text: string): boolean => text.trimStart().startsWith(START);

function toolSectionOf(system: string): { before: string; tools: Node[] } | undefined {
  const start = system.indexOf(TOOLS.heading);
  const from = system.indexOf(TOOLS.opening, start);
  const to = system.lastIndexOf(TOOLS.closing);
  if (start < 0 || from < 0 || to < from || !system.endsWith('</tool_call>')) return undefined;
  return {
    before: system.slice(0, start),
    tools: system
      .slice(from + TOOLS.opening.length, to)
      .split('\n')
      .map(nodeOf),
  };
}

/** With tools, calls and results as the fields that they came from. */
function structured(turns: Message[]): Pick<Payload, 'messages' | 'tools'> {
  let tools: Node[] = [];
  const messages = turns.flatMap(({ role, content }, index): Message[] => {
    const section = index === 0 && role === 'system' ? toolSectionOf(content) : undefined;
    if (section?.tools.every((tool) => textOf(nodeOf(tool.function).name))) {
      tools = section.tools;
      return section.before.endsWith('\n\n') ? [{ role, content: section.before.slice(0, -2) }] : [];
    }
    const results = role === 'user' ? RESULTS.exec(content)?.[1] : undefined;
    if (results !== undefined)
      return results
        .split('\n</tool_response>\n<tool_response>\n')
        .map((result) => ({ role: 'tool', content: result }));
    const calls = role === 'assistant' ? [...content.matchAll(CALL)].map(([, json]) => nodeOf(json)) : [];
    if (calls.length === 0 || !calls.every(({ name }) => textOf(name))) return [{ role, content }];
    const tool_calls = calls.map((call, number) => ({
      id: `call_${index}_${number}`,
      type: 'function' as const,
      function: { name: wordOf(call.name), arguments: asText(call.arguments) },
    }));
    return [{ role, content: content.replace(CALL, ''), tool_calls }];
  });
  return { messages, tools };
}

function renders(payload: Payload, variant: TemplateVariant, text: string): boolean {
  if (payload.messages.length === 0) return false;
  const { conversation } = readRequest(parseJson(bodyOf(payload)));
  // Whatever is pasted may have lost its last line break.
  return plainText(new Qwen3ChatMl(variant).render(conversation)).trimEnd() === text.trimEnd();
}

/** `isWhole` says that the text was cut by nothing, so that a message with no end is one to continue. */
export function readChatMl(written: string, isWhole = true): Pick<Call, 'countWith'> & { request: Payload } {
  // Line ends of its own are all that tells a prompt with carriage returns from a file that Windows has saved.
  const text = (/^\s*<\|im_start\|>\w+\r/.test(written) ? withLineFeeds(written) : written)
    .trimStart()
    .replace(/\n```\s*$/, '\n');
  const parts = text
    .split(START)
    .slice(1)
    .map((turn) => TURN.exec(turn) ?? ['', 'user', turn]);
  const turns = parts.map(([, role, content]) => ({ role: role!, content: content! }));
  const [, role, rest = '', closing] = parts.at(-1) ?? [];
  const opensReply = !closing && role === 'assistant' && /^\s*(?:<think>\s*(?:<\/think>\s*)?)?$/.test(rest);
  const settings = opensReply
    ? { chat_template_kwargs: rest.includes('</think>') ? { enable_thinking: false } : undefined }
    : { add_generation_prompt: false, continue_final_message: closing ? undefined : true };
  if (opensReply) turns.pop();

  const gaps: Payload['gaps'] = opensReply || closing || (isWhole && role === 'assistant') ? [] : ['cut_short'];
  const readings = [structured(turns), { messages: turns, tools: [] }].map((reading): Payload => ({
    ...reading,
    settings,
    gaps,
  }));
  for (const variant of ['hybrid', 'thinking', 'instruct'] as const) {
    const request = readings.find((reading) => renders(reading, variant, text));
    if (request) return { request, countWith: MODEL_OF[variant] };
  }
  return { request: { ...readings[0]!, gaps: gaps.length > 0 ? gaps : ['other_template'] } };
}
