import type { Path } from './input-error';
import { jsonRangeAt, jsonSourceAt } from './json';
import { membersOf } from './json-scan';

/**
 * Sets top-level fields of a JSON body, or removes those given as undefined. All other bytes stay as they are, and a
 * body that already has the values comes back unchanged.
 */
export function withFields(body: string, fields: Record<string, unknown>): string {
  const members = [...membersOf(body)];
  const pending = new Map(Object.entries(fields));
  const write = (key: string): string => `${JSON.stringify(key)}: ${JSON.stringify(fields[key])}`;
  let written = '';
  let gapStart = members[0]?.memberStart ?? body.lastIndexOf('}');
  const opening = body.slice(0, gapStart);
  for (const { key: name, memberStart, end } of members) {
    const key = String(name);
    const gap = body.slice(gapStart, memberStart);
    const source = body.slice(memberStart, end);
    gapStart = end;
    pending.delete(key);
    const isSet = Object.hasOwn(fields, key);
    if (isSet && fields[key] === undefined) continue;
    const isSame = !isSet || JSON.stringify(JSON.parse(`{${source}}`)[key]) === JSON.stringify(fields[key]);
    written += (written && gap) + (isSame ? source : write(key));
  }
  const indent = opening.slice(opening.indexOf('{') + 1) || ' ';
  for (const [key, value] of pending) if (value !== undefined) written += (written && `,${indent}`) + write(key);
  return opening + written + body.slice(gapStart);
}

/** Replaces the value at a path, or adds it to its parent object. All other bytes stay as they are. */
export function withJsonAt(body: string, path: Path, json: string): string {
  const range = jsonRangeAt(body, path);
  if (range) return body.slice(0, range[0]) + json + body.slice(range[1]);
  const parentPath = path.slice(0, -1);
  const parent = jsonSourceAt(body, parentPath);
  return withJsonAt(
    body,
    parentPath,
    withFields(parent?.startsWith('{') ? parent : '{}', { [path.at(-1)!]: JSON.parse(json) }),
  );
}

export function withoutJsonAt(body: string, path: Path): string {
  const parentPath = path.slice(0, -1);
  const parent = jsonSourceAt(body, parentPath);
  return parent?.startsWith('{')
    ? withJsonAt(body, parentPath, withFields(parent, { [path.at(-1)!]: undefined }))
    : body;
}

/** Removes items from the list at a path. The others keep their bytes. */
export function withoutItems(body: string, path: Path, indexes: number[]): string {
  const list = jsonSourceAt(body, path) ?? '[]';
  const items = [...membersOf(list)];
  const gone = new Set(indexes);
  const [first, second, last] = [items[0], items[1], items.at(-1)];
  if (!first || !last) return body;
  const gap = second ? list.slice(first.end, second.start) : '';
  const kept = items.filter((_, index) => !gone.has(index)).map(({ start, end }) => list.slice(start, end));
  return withJsonAt(body, path, list.slice(0, first.start) + kept.join(gap) + list.slice(last.end));
}
