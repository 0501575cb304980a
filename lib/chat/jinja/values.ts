// The values that a template works on, with Python's rules for truth, equality and order.
import { JsonNumber, type Json } from '../../case/json';
import type { Source } from '../text';
import { charactersOf, isStr, plain, type Str } from './strings';

export class Tuple extends Array<Value> {
  static override readonly [Symbol.species] = Array;
}

/** What `namespace()` makes, and the `loop` variable. */
export class Namespace {
  constructor(readonly fields: Dict) {}
}

export type Key = string | number | boolean | null;
export type Dict = Map<Key, Value>;
export type Callable = (args: Value[], named: Dict) => Value;

/** `undefined` is Jinja's. A `number` is an integer; a float, or an integer too long for one, is a JsonNumber. */
export type Value = undefined | null | boolean | number | JsonNumber | Str | Value[] | Dict | Namespace | Callable;

/** A message frames what a loop over it prints. A tool definition, or a call's arguments, takes it as its own. */
export interface Owner extends Source {
  takesFraming: boolean;
}

const owners = new WeakMap<object, Owner>();

export const ownerOf = (value: Value): Owner | undefined =>
  typeof value === 'object' && value !== null ? owners.get(value) : undefined;

export function owned<Container extends object>(value: Container, owner: Owner | undefined): Container {
  if (owner) owners.set(value, owner);
  return value;
}

export const tuple = (items: Value[]): Tuple => Tuple.from(items);
export const float = (value: number): JsonNumber => new JsonNumber(value.toExponential());
export const isFloat = (value: Value): boolean => value instanceof JsonNumber && !/^-?\d+$/.test(value.source);
export const isNumber = (value: Value): value is number | boolean | JsonNumber =>
  typeof value === 'number' || typeof value === 'boolean' || value instanceof JsonNumber;

export function fromJson(value: Json): Value {
  if (Array.isArray(value)) return value.map(fromJson);
  if (value instanceof Map) return new Map([...value].map(([key, item]) => [key, fromJson(item)]));
  return value instanceof JsonNumber && /^-?\d{1,15}$/.test(value.source) ? Number(value.source) + 0 : value;
}

export function typeName(value: Value): string {
  if (value === undefined || value === null) return value === null ? 'NoneType' : 'Undefined';
  if (isNumber(value)) return typeof value === 'boolean' ? 'bool' : isFloat(value) ? 'float' : 'int';
  if (Array.isArray(value)) return value instanceof Tuple ? 'tuple' : 'list';
  return isStr(value) ? 'str' : value instanceof Map ? 'dict' : value instanceof Namespace ? 'Namespace' : 'function';
}

export function mistaken(wanted: string, value: Value): never {
  throw new Error(`expected ${wanted}, not ${typeName(value)}`);
}

export const numberOf = (value: Value): number =>
  isNumber(value) ? Number(value instanceof JsonNumber ? value.source : value) : mistaken('a number', value);
export const stringOf = (value: Value): string => (isStr(value) ? plain(value) : mistaken('str', value));

export function keyOf(value: Value): Key {
  if (isStr(value)) return plain(value);
  if (value instanceof JsonNumber) return numberOf(value);
  return value === undefined || value === null ? null : isNumber(value) ? value : mistaken('a key', value);
}

export function isTrue(value: Value): boolean {
  if (isStr(value)) return plain(value) !== '';
  if (Array.isArray(value)) return value.length > 0;
  if (value instanceof Map) return value.size > 0;
  return value instanceof JsonNumber ? numberOf(value) !== 0 : !!value;
}

export function areEqual(a: Value, b: Value): boolean {
  if (isStr(a)) return isStr(b) && plain(a) === plain(b);
  if (a === b) return true;
  if (isNumber(a)) return isNumber(b) && numberOf(a) === numberOf(b);
  if (Array.isArray(a))
    return (
      Array.isArray(b) &&
      typeName(a) === typeName(b) &&
      a.length === b.length &&
      a.every((item, index) => areEqual(item, b[index]))
    );
  if (!(a instanceof Map && b instanceof Map)) return false;
  return a.size === b.size && [...a].every(([key, item]) => b.has(key) && areEqual(item, b.get(key)));
}

export function compare(a: Value, b: Value): number {
  if (Array.isArray(a) && Array.isArray(b)) {
    const differs = a.findIndex((item, index) => index < b.length && !areEqual(item, b[index]));
    return differs < 0 ? a.length - b.length : compare(a[differs], b[differs]);
  }
  if (!isStr(a)) return numberOf(a) - numberOf(b);
  return plain(a) < stringOf(b) ? -1 : plain(a) > stringOf(b) ? 1 : 0;
}

export function itemsIn(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  if (value instanceof Map) return owned([...value.keys()], ownerOf(value));
  return isStr(value) ? charactersOf(value) : value === undefined ? [] : mistaken('an iterable', value);
}

export function pairsIn(value: Value): Tuple[] {
  return value instanceof Map ? owned([...value].map(tuple), ownerOf(value)) : mistaken('a mapping', value);
}

export function contains(container: Value, item: Value): boolean {
  if (isStr(container)) return plain(container).includes(stringOf(item));
  if (container instanceof Map) return container.has(keyOf(item));
  return itemsIn(container).some((each) => areEqual(each, item));
}

/** A call's arguments in the order of `names`, whether they were given by position or by name. */
export function bound(args: Value[], named: Dict, ...names: string[]): Value[] {
  return names.map((name, index) => (index < args.length ? args[index] : named.get(name)));
}
