import type { Json } from '../case/json';
import { minifiedJson } from '../case/json-spelling';

export interface Rows {
  count: number;
  /** The whole result, with only its first rows. */
  first(count: number): Json;
}

/** A result's rows are the items of its longest list, however deep in objects that lies. */
export function rowsOf(data: Json): (Rows & { size: number }) | undefined {
  if (Array.isArray(data))
    return { count: data.length, size: minifiedJson(data).length, first: (count) => data.slice(0, count) };
  if (!(data instanceof Map)) return undefined;
  let longest: ReturnType<typeof rowsOf>;
  for (const [key, value] of data) {
    const rows = rowsOf(value);
    if (rows && rows.size > (longest?.size ?? 0))
      longest = { ...rows, first: (count) => new Map(data).set(key, rows.first(count)) };
  }
  return longest;
}
