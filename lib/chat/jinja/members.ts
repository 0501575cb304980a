// Attributes, items, slices and the methods of Python's own types.
import { printed } from './printing';
import { charactersOf, cut, isStr, joined, lengthOf, mapped, plain, replaced, split, stripped } from './strings';
import type { Str } from './strings';
import { areEqual, bound, itemsIn, keyOf, mistaken, Namespace, numberOf, pairsIn, stringOf } from './values';
import type { Dict, Value } from './values';

type Method<Self> = (self: Self, args: Value[], named: Dict) => Value;

const methods = <Self>(table: Record<string, Method<Self>>): Map<string, Method<Self>> =>
  new Map(Object.entries(table));
const optional = (value: Value): string | undefined => (value == null ? undefined : stringOf(value));
const anyOf = (value: Value): string[] => (Array.isArray(value) ? value : [value]).map(stringOf);
const upper = (text: Str): Str => mapped(text, (each) => each.toUpperCase());
const lower = (text: Str): Str => mapped(text, (each) => each.toLowerCase());
const position = (text: Str, offset: number): number => (offset < 0 ? -1 : lengthOf(plain(text).slice(0, offset)));

function splitter(isFromRight: boolean): Method<Str> {
  return (self, args, named) => {
    const [separator, most] = bound(args, named, 'sep', 'maxsplit');
    return split(self, optional(separator), numberOf(most ?? -1), isFromRight);
  };
}

export const STRING_METHODS = methods<Str>({
  strip: (self, [characters]) => stripped(self, 'both', optional(characters)),
  lstrip: (self, [characters]) => stripped(self, 'left', optional(characters)),
  rstrip: (self, [characters]) => stripped(self, 'right', optional(characters)),
  split: splitter(false),
  rsplit: splitter(true),
  splitlines: (self) =>
    split(replaced(self, '\r\n', '\n'), '\n').filter((line, index, all) => index < all.length - 1 || plain(line)),
  startswith: (self, [start]) => anyOf(start).some((each) => plain(self).startsWith(each)),
  endswith: (self, [end]) => anyOf(end).some((each) => plain(self).endsWith(each)),
  removeprefix: (self, [start]) => cut(self, plain(self).startsWith(stringOf(start)) ? stringOf(start).length : 0),
  removesuffix: (self, [end]) =>
    plain(self).endsWith(stringOf(end)) ? cut(self, 0, plain(self).length - stringOf(end).length) : self,
  replace: (self, [old, written, most]) => replaced(self, stringOf(old), printed(written), numberOf(most ?? -1)),
  find: (self, [part]) => position(self, plain(self).indexOf(stringOf(part))),
  rfind: (self, [part]) => position(self, plain(self).lastIndexOf(stringOf(part))),
  count: (self, [part]) => plain(self).split(stringOf(part)).length - 1,
  join: (self, [items]) => joined(itemsIn(items).map(printed), self),
  upper,
  lower,
  capitalize: (self) => joined([upper(cut(self, 0, 1)), lower(cut(self, 1))]),
  title: (self) =>
    mapped(self, (each) => each.toLowerCase().replace(/(?<!\p{Cased})\p{Cased}/gu, (first) => first.toUpperCase())),
  isdigit: (self) => /^\p{Nd}+$/u.test(plain(self)),
  format(self, args, named) {
    let next = 0;
    const field = (name: string): Value => (/^\d*$/.test(name) ? args[name ? Number(name) : next++] : named.get(name));
    return joined(
      plain(self)
        .split(/(\{\{|\}\}|\{\w*\})/)
        .map((part, index) =>
          index % 2 === 0 ? part : part[0] === part[1] ? part[0]! : printed(field(part.slice(1, -1))),
        ),
    );
  },
});

const DICT_METHODS = methods<Dict>({
  get: (self, [key, ...fallback]) =>
    self.has(keyOf(key)) ? self.get(keyOf(key)) : fallback.length ? fallback[0] : null,
  items: pairsIn,
  keys: itemsIn,
  values: (self) => [...self.values()],
  copy: (self) => self,
});

const LIST_METHODS = methods<Value[]>({
  index: (self, [item]) => self.findIndex((each) => areEqual(each, item)),
  count: (self, [item]) => self.filter((each) => areEqual(each, item)).length,
});

function methodOf(self: Value, name: string): Value {
  const table = isStr(self) ? STRING_METHODS : self instanceof Map ? DICT_METHODS : Array.isArray(self) && LIST_METHODS;
  const method = table ? (table.get(name) as Method<Value> | undefined) : undefined;
  return method && ((args, named) => method(self, args, named));
}

function elementOf(self: Value, key: Value): Value {
  if (self === undefined) throw new Error(`an undefined value has no “${plain(printed(key))}”`);
  if (self instanceof Map || self instanceof Namespace)
    return (self instanceof Map ? self : self.fields).get(keyOf(key));
  if (typeof key !== 'number') return undefined;
  if (Array.isArray(self)) return self.at(key);
  return isStr(self) && key >= -lengthOf(self) && key < lengthOf(self)
    ? sliceOf(self, key, key + 1 || null)
    : undefined;
}

/** `a.items` is the method even where the mapping has such a key; `a['items']` is the key. */
export const attributeOf = (self: Value, name: string): Value => methodOf(self, name) ?? elementOf(self, name);

export function itemOf(self: Value, key: Value): Value {
  const element = elementOf(self, key);
  return element === undefined && isStr(key) ? methodOf(self, plain(key)) : element;
}

export function sliceOf(self: Value, start: Value, stop: Value, stride: Value = null): Value {
  if (!isStr(self) && !Array.isArray(self)) return mistaken('a sequence', self);
  const length = isStr(self) ? lengthOf(self) : self.length;
  const step = numberOf(stride ?? 1);
  if (step === 0) throw new Error('slice step cannot be zero');
  const [least, most] = step > 0 ? [0, length] : [-1, length - 1];
  const within = (index: number): number => Math.min(most, Math.max(least, index < 0 ? index + length : index));
  const from = start == null ? (step > 0 ? least : most) : within(numberOf(start));
  const to = stop == null ? (step > 0 ? most : least) : within(numberOf(stop));
  if (isStr(self) && step === 1) {
    const offset = (index: number): number =>
      length === plain(self).length ? index : [...plain(self)].slice(0, index).join('').length;
    return cut(self, offset(from), offset(Math.max(from, to)));
  }
  const items = isStr(self) ? charactersOf(self) : self;
  const taken = Array.from({ length: Math.ceil((to - from) / step) }, (_, index) => items[from + index * step]);
  return isStr(self) ? joined(taken as Str[]) : taken;
}
