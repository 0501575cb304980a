import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError, placeAt, type Path, type Place } from './input-error';
import { LIMITS } from './limits';

/** A number as it was written: `1.0` and `1` give different prompts, and JavaScript cannot tell them apart. */
export class JsonNumber {
  constructor(readonly source: string) {}
}

/** A Map, because an object would move integer-like keys to the front. */
export type JsonObject = Map<string, Json>;
export type Json = null | boolean | string | JsonNumber | Json[] | JsonObject;

/** Parses strict JSON, keeping key order and number spellings. */
export function parseJson(text: string): Json {
  const root: Json[] = [];
  const open: (Json[] | JsonObject)[] = [root];
  let key = '';
  const add = (value: Json): void => {
    const parent = open[open.length - 1]!;
    if (Array.isArray(parent)) parent.push(value);
    else parent.set(key, value);
  };
  const begin = (container: Json[] | JsonObject, offset: number): void => {
    add(container);
    if (open.push(container) > LIMITS.nesting) {
      throw new InputError('too_deep', { limit: LIMITS.nesting }, placeAt(text, offset));
    }
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => begin(new Map(), offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty: (name) => void (key = name),
      onLiteralValue: (value: string | number | boolean | null, offset, length) =>
        add(typeof value === 'number' ? new JsonNumber(text.slice(offset, offset + length)) : value),
      onError: (error, offset, length) => {
        const cause = text.slice(offset).trim() === '' ? 'EndsEarly' : printParseErrorCode(error);
        const near = text.slice(offset, offset + Math.min(length, 24));
        throw new InputError('bad_json', { cause, near }, placeAt(text, offset));
      },
    },
    { disallowComments: true },
  );
  return root[0]!;
}

export function isJsonObject(text: string): boolean {
  try {
    return text.trimStart().startsWith('{') && JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}

/** Where the value at a path starts and ends in the text. */
export function jsonRangeAt(text: string, path: Path): [start: number, end: number] | undefined {
  const root = parseTree(text);
  const node = root && findNodeAtLocation(root, path);
  return node && [node.offset, node.offset + node.length];
}

/** The JSON text of the value at a path, exactly as written. */
export function jsonSourceAt(text: string, path: Path): string | undefined {
  const range = jsonRangeAt(text, path);
  return range && text.slice(...range);
}

/** Where a path's value stands, or its nearest parent when it is missing. */
export function jsonPlaceOf(text: string, path: Path): Place {
  const root = parseTree(text);
  for (let depth = path.length; root && depth >= 0; depth--) {
    const node = findNodeAtLocation(root, path.slice(0, depth));
    if (node) return placeAt(text, node.offset);
  }
  return {};
}

/** A whole number that JavaScript would round. */
export const isLongInteger = (source: string): boolean =>
  /^-?\d{16,}$/.test(source) && !Number.isSafeInteger(Number(source));

/** Under one of `exactKeys`, a long integer becomes text, so that it keeps its digits. */
export function toPlain(value: Json, exactKeys?: ReadonlySet<string>, isExact = false): unknown {
  if (value instanceof JsonNumber) return isExact && isLongInteger(value.source) ? value.source : Number(value.source);
  if (Array.isArray(value)) return value.map((item) => toPlain(item, exactKeys, isExact));
  if (!(value instanceof Map)) return value;
  return Object.fromEntries(
    [...value].map(([key, item]) => [key, toPlain(item, exactKeys, isExact || exactKeys?.has(key))]),
  );
}

export function fromPlain(value: unknown): Json {
  return parseJson(JSON.stringify(value));
}
