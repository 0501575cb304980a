import type { Path } from './input-error';

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root);
}

/** A copy with one value replaced, or removed if it is undefined. All else is shared with the original. */
export function withValue<Root>(root: Root, [key, ...rest]: Path, value: unknown): Root {
  if (key === undefined) return value as Root;
  const child = withValue(valueAt(root, [key]), rest, value);
  if (Array.isArray(root)) return root.with(key as number, child) as Root;
  const copy: Record<string, unknown> = { ...root, [key]: child };
  if (child === undefined) delete copy[key];
  return copy as Root;
}
