// Logs nest JSON inside strings, and leave out anything. These read a value as the type that is wanted, if it can be.
import { isRecord } from '../../case/fields';
import { InputError } from '../../case/input-error';
import { JsonNumber, parseJson, type Json } from '../../case/json';
import { checkJsonExtent } from '../../case/json-extent';
import { losslessJson } from '../../case/json-spelling';

export type Node = Record<string, unknown>;

/** Where an object came from, so that a tool's schema is sent on with its own key order and number spellings. */
const origins = new WeakMap<object, Json>();

function loosened(json: Json): unknown {
  if (json instanceof JsonNumber) return Number(json.source);
  if (typeof json !== 'object' || json === null) return json;
  const value = Array.isArray(json)
    ? json.map(loosened)
    : Object.fromEntries([...json].map(([key, item]) => [key, loosened(item)]));
  origins.set(value, json);
  return value;
}

/** Plain values, to be read and never changed. */
export function readJson(text: string): unknown {
  checkJsonExtent(text);
  return loosened(parseJson(text));
}

function tightened(value: unknown): Json {
  if (typeof value === 'number') return new JsonNumber(JSON.stringify(value));
  if (typeof value !== 'object' || value === null) return (value as string | boolean | undefined) ?? null;
  const members = Object.entries(value).filter(([, item]) => item !== undefined);
  return (
    origins.get(value) ??
    (Array.isArray(value) ? value.map(tightened) : new Map(members.map(([key, item]) => [key, tightened(item)])))
  );
}

export const writeJson = (value: unknown): string => losslessJson(tightened(value));

/** The value inside a string that holds JSON, be that a JSON string again. Anything else is returned as it is. */
export function unpacked(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*(?:[{[]|"[{[])/.test(value)) return value;
  try {
    return unpacked(readJson(value));
  } catch (error) {
    if (error instanceof InputError) return value;
    throw error;
  }
}

export function nodeOf(value: unknown): Node {
  const inner = unpacked(value);
  return isRecord(inner) ? inner : {};
}

export function listOf(value: unknown): unknown[] {
  const inner = unpacked(value);
  return Array.isArray(inner) ? inner : [];
}

export const nodesOf = (value: unknown): Node[] => listOf(value).map(nodeOf);

/** The first that is text with something in it. */
export const textOf = (...values: unknown[]): string | undefined =>
  values.find((value): value is string => typeof value === 'string' && value !== '');

/** Text as it is, and anything else as JSON. */
export const asText = (value: unknown): string =>
  typeof value === 'string' ? value : value == null ? '' : writeJson(value);

export function numberOf(...values: unknown[]): number | undefined {
  const numbers = values.map((value) => (typeof value === 'string' && value.trim() !== '' ? Number(value) : value));
  return numbers.find((value): value is number => Number.isFinite(value));
}

export const withoutUndefined = <Value extends object>(value: Value): Value =>
  Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined && item !== null)) as Value;

/** `a.0.b` keys as nested lists and objects, for the keys under one prefix. */
export function nestedUnder(attributes: Node, prefix: string): unknown {
  const build = (entries: [string[], unknown][]): unknown => {
    const own = entries.find(([path]) => path.length === 0);
    if (own && entries.length === 1) return own[1];
    const groups = new Map<string, [string[], unknown][]>();
    for (const [[key, ...rest], value] of entries)
      if (key !== undefined) (groups.get(key) ?? groups.set(key, []).get(key)!).push([rest, value]);
    const children = [...groups].map(([key, group]) => [key, build(group)] as const);
    const isList = children.every(([key]) => /^\d+$/.test(key));
    return isList
      ? children.sort(([a], [b]) => Number(a) - Number(b)).map(([, child]) => child)
      : Object.fromEntries(children);
  };
  const entries = Object.entries(attributes)
    .filter(([key]) => key === prefix || key.startsWith(`${prefix}.`))
    .map(([key, value]): [string[], unknown] => [key.slice(prefix.length).split('.').slice(1, MAX_KEY_DEPTH), value]);
  return entries.length > 0 ? build(entries) : undefined;
}

const MAX_KEY_DEPTH = 20;
