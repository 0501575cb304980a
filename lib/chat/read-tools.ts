// Tool definitions and calls, as vLLM hands them to the chat template.
import { InputError, type Path } from '../case/input-error';
import { parseJson, type Json, type JsonObject } from '../case/json';
import { pythonJson } from '../case/json-spelling';
import type { ToolCall } from './conversation';
import { asObject, asString, ifText } from './json-types';

export function readToolCall(call: Json, path: Path, onDropped: () => void): ToolCall {
  const called = asObject(asObject(call, path).get('function'), [...path, 'function']);
  const argumentsJson = printedArguments(called.get('arguments'));
  if (argumentsJson === undefined) onDropped();
  return {
    id: ifText((call as JsonObject).get('id')),
    name: asString(called.get('name'), [...path, 'function', 'name']),
    argumentsJson: argumentsJson ?? '{}',
  };
}

/** Arguments are parsed and printed again. Undefined when they are not a JSON object, which vLLM replaces by `{}`. */
export function printedArguments(written: Json | undefined): string | undefined {
  if (!written) return '{}';
  try {
    const parsed = typeof written === 'string' ? parseJson(written) : written;
    if (parsed === null) return '{}';
    return parsed instanceof Map ? pythonJson(parsed) : undefined;
  } catch (error) {
    if (error instanceof InputError && error.problem.code === 'bad_json') return undefined;
    throw error;
  }
}

/** vLLM parses each tool into a model and dumps it, which orders its keys, nulls absent ones and drops the unknown. */
export function readTool(tool: Json, path: Path): { name: string; json: string } {
  const outer = asObject(tool, path);
  const inner = asObject(outer.get('function'), [...path, 'function']);
  const name = asString(inner.get('name'), [...path, 'function', 'name']);
  const printed: JsonObject = new Map([
    ['name', name],
    ['description', inner.get('description') ?? null],
    ['parameters', inner.get('parameters') ?? null],
  ]);
  const strict = inner.get('strict') ?? null;
  const deferred = inner.get('defer_loading') ?? outer.get('defer_loading') ?? null;
  if (strict !== null) printed.set('strict', strict);
  if (deferred !== null) printed.set('defer_loading', deferred);
  const whole: JsonObject = new Map<string, Json>([
    ['type', 'function'],
    ['function', printed],
  ]);
  if ((outer.get('defer_loading') ?? null) !== null) whole.set('defer_loading', outer.get('defer_loading')!);
  return { name, json: pythonJson(whole) };
}
