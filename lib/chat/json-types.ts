// A request's values, checked for their type where they are read.
import { InputError, type Path } from '../case/input-error';
import type { Json, JsonObject } from '../case/json';

export function mistyped(value: Json | undefined, expected: string, path: Path): never {
  throw new InputError(value === undefined ? 'missing_field' : 'wrong_type', { expected }, { path });
}

export const asObject = (value: Json | undefined, path: Path): JsonObject =>
  value instanceof Map ? value : mistyped(value, 'object', path);
export const asArray = (value: Json | undefined, path: Path): Json[] =>
  Array.isArray(value) ? value : mistyped(value, 'array', path);
export const asString = (value: Json | undefined, path: Path): string =>
  typeof value === 'string' ? value : mistyped(value, 'string', path);
export const ifText = (value: Json | undefined): string | undefined => (typeof value === 'string' ? value : undefined);
