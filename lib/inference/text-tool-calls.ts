// `/completions` has no tool parser, so calls arrive as text: JSON as Qwen3 writes them, or tags as Qwen3.5 does.
import { InputError } from '../case/input-error';
import { parseJson, type Json, type JsonObject } from '../case/json';
import { losslessJson } from '../case/json-spelling';
import { valueAt } from '../case/paths';
import type { ReplyToolCall } from './transcript';

const TAGGED_CALL = /^\s*<function=([^>\n]+)>([^]*)<\/function>\s*$/;
const PARAMETER = /<parameter=([^>\n]+)>\n?([^]*?)\n?<\/parameter>/g;
const PYTHON_WORDS = new Map<string, Json>([
  ['True', true],
  ['False', false],
  ['None', null],
]);

function jsonOrText(text: string): Json {
  try {
    return parseJson(text);
  } catch (error) {
    if (error instanceof InputError) return text;
    throw error;
  }
}

/** Tags do not quote strings, so only the tool's schema says whether `007` is one. */
function taggedCall(text: string, request: string): JsonObject | undefined {
  const [, name, body] = TAGGED_CALL.exec(text) ?? [];
  if (name === undefined) return undefined;
  const tools: unknown[] = JSON.parse(request).tools ?? [];
  const tool = tools.find((each) => valueAt(each, ['function', 'name']) === name);
  const values = [...body!.matchAll(PARAMETER)].map(([, key, value]): [string, Json] => {
    const type = valueAt(tool, ['function', 'parameters', 'properties', key!, 'type']) ?? 'string';
    if (type === 'string') return [key!, value!];
    return [key!, PYTHON_WORDS.has(value!) ? PYTHON_WORDS.get(value!)! : jsonOrText(value!)];
  });
  return new Map<string, Json>([
    ['name', name],
    ['arguments', new Map(values)],
  ]);
}

/** A call that cannot be read stays in the answer. */
export function extractToolCalls(text: string, request: string): { answer: string; toolCalls: ReplyToolCall[] } {
  const toolCalls: ReplyToolCall[] = [];
  const answer = text.replace(/\n?<tool_call>([^]*?)<\/tool_call>/g, (whole, inner: string) => {
    const call = taggedCall(inner, request) ?? jsonOrText(inner);
    const name = call instanceof Map && call.get('name');
    if (typeof name !== 'string') return whole;
    const written = losslessJson((call as JsonObject).get('arguments') ?? new Map());
    toolCalls.push({ id: `call_${toolCalls.length + 1}`, type: 'function', function: { name, arguments: written } });
    return '';
  });
  return { answer, toolCalls };
}
