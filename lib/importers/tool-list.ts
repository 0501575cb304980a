// Lists of tool definitions, as OpenAI, Anthropic and MCP servers write them.
import { isRecord, squash } from '../case/fields';

const SCHEMA_KEYS = ['parameters', 'inputschema'];

/** `inputSchema`, `input_schema` and `InputSchema` are one key. */
const squashed = (value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).map(([key, item]) => [squash(key), item])) : value;

const unwrapped = (value: unknown): unknown =>
  isRecord(value) && isRecord(value.function) ? { ...value, ...(squashed(value.function) as object) } : value;

function isTool(value: unknown): value is Record<string, unknown> {
  return (
    isRecord(value) &&
    typeof value.name === 'string' &&
    (value.type === 'function' || SCHEMA_KEYS.some((key) => isRecord(value[key])))
  );
}

function definitionsIn(written: unknown): unknown[] {
  if (Array.isArray(written)) return written.flatMap(definitionsIn);
  const value = squashed(written);
  const list =
    isRecord(value) &&
    [value.tools, value.functions, value.function, isRecord(value.result) && value.result.tools].find(Array.isArray);
  return list ? definitionsIn(list) : [unwrapped(value)];
}

/** Undefined when the values are not tool definitions. */
export function blocksOfToolList(values: unknown[]): Record<string, unknown>[] | undefined {
  const definitions = definitionsIn(values);
  // A tool that takes nothing may have only a name and a description.
  if (!definitions.some(isTool) || !definitions.every((value) => isRecord(value) && 'name' in value)) return undefined;
  return (definitions as Record<string, unknown>[]).map((tool) => {
    const { name, description, outputschema, group, keywords, org, user, session, scope } = tool;
    const parameters = SCHEMA_KEYS.map((key) => tool[key]).find(isRecord);
    return {
      id: name,
      kind: 'tool',
      definition: { name, description, parameters },
      returns: outputschema,
      group,
      keywords,
      org,
      user,
      session,
      scope,
    };
  });
}
