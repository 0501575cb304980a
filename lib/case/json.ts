import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError, placeAt, type Path, type Place } from './input-error';
import { endOfValue, membersOf, nextToken, stringAt, type Member } from './json-scan';
import { LIMITS } from './limits';

/** A number as it was written: `1.0` and `1` give different prompts, and JavaScript cannot tell them apart. */
export class JsonNumber {
  constructor(readonly source: string) {}
}

/** A Map, because an object would move integer-like keys to the front. */
export type JsonObject = Map<string, Json>;
export type Json = null | boolean | string | JsonNumber | Json[] | JsonObject;

/** The native parser does not say where a mistake is. */
function refuseMistake(text: string): never {
  let depth = 0;
  const begin = (offset: number): void => void (++depth > LIMITS.nesting && refuseDepth(text, offset));
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: () => void depth--,
      onArrayEnd: () => void depth--,
      onError: (error, offset, length) => {
        const cause = text.slice(offset).trim() === '' ? 'EndsEarly' : printParseErrorCode(error);
        const near = text.slice(offset, offset + Math.min(length, 24));
        throw new InputError('bad_json', { cause, near }, placeAt(text, offset));
      },
    },
    { disallowComments: true },
  );
  throw new InputError('bad_json', { cause: 'InvalidSymbol', near: text.slice(0, 24) }, placeAt(text, 0));
}

function refuseDepth(text: string, offset: number): never {
  throw new InputError('too_deep', { limit: LIMITS.nesting }, placeAt(text, offset));
}

const WORDS: Record<string, Json> = { t: true, f: false, n: null };

/** Parses strict JSON, keeping key order and number spellings. */
export function parseJson(text: string): Json {
  try {
    JSON.parse(text);
  } catch {
    refuseMistake(text);
  }
  let at = 0;
  const isClosed = (): boolean => {
    while (text.charCodeAt(at) <= 0x20 || text[at] === ',' || text[at] === ':') at++;
    return (text[at] === ']' || text[at] === '}') && ++at > 0;
  };
  const read = (depth: number): Json => {
    isClosed();
    const start = at;
    const opening = text[start]!;
    if (opening !== '[' && opening !== '{') {
      at = endOfValue(text, start);
      return opening === '"'
        ? stringAt(text, start, at)
        : opening in WORDS
          ? WORDS[opening]!
          : new JsonNumber(text.slice(start, at));
    }
    if (depth >= LIMITS.nesting) refuseDepth(text, start);
    at++;
    const container: Json[] | JsonObject = opening === '[' ? [] : new Map();
    while (!isClosed()) {
      if (Array.isArray(container)) container.push(read(depth + 1));
      else container.set(read(depth) as string, read(depth + 1));
    }
    return container;
  };
  return read(1);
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
  let [start, end] = [nextToken(text, 0), text.trimEnd().length];
  for (const key of path) {
    let found: Member | undefined;
    for (found of membersOf(text, start)) if (found.key === key) break;
    if (found?.key !== key) return undefined;
    ({ start, end } = found);
  }
  return [start, end];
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
