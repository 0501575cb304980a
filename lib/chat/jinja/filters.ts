// Jinja's filters, with the `tojson` that transformers puts in place of Jinja's own.
import { itemOf, sliceOf, STRING_METHODS } from './members';
import { OPERATORS } from './operators';
import { passes } from './predicates';
import { formatted, printed, repr, toJson } from './printing';
import { asMarkup, escaped, isStr, joined, lengthOf, mapped, plain, split } from './strings';
import { bound, compare, float, isFloat, isNumber, isTrue, itemsIn, numberOf, owned, ownerOf } from './values';
import { pairsIn, stringOf, type Dict, type Value } from './values';

type Filter = (value: Value, args: Value[], named: Dict) => Value;

const asMethod =
  (name: string): Filter =>
  (value, args, named) =>
    STRING_METHODS.get(name)!(printed(value), args, named);

/** By a dotted path, as `attribute=` takes. */
function at(value: Value, path: Value): Value {
  if (path == null) return value;
  const steps = plain(printed(path)).split('.');
  return steps.reduce<Value>((inner, step) => itemOf(inner, /^\d+$/.test(step) ? Number(step) : step), value);
}

const folded = (value: Value, keepsCase: Value): Value =>
  isStr(value) && !isTrue(keepsCase) ? plain(value).toLowerCase() : value;

function sorted(items: Value[], isReversed: Value, keepsCase: Value, path: Value): Value[] {
  const sign = isTrue(isReversed) ? -1 : 1;
  const order = (a: Value, b: Value): number =>
    sign * compare(folded(at(a, path), keepsCase), folded(at(b, path), keepsCase));
  return owned(items.toSorted(order), ownerOf(items));
}

/** Jinja takes anything false, such as none, for an empty list here. */
const itemsOrNone = (value: Value): Value[] => (isTrue(value) ? itemsIn(value) : []);

function selecting(wanted: boolean, hasPath: boolean): Filter {
  return (value, args) => {
    const [path, test, other] = hasPath ? args : [null, ...args];
    const holds = (item: Value): boolean => (test === undefined ? isTrue(item) : passes(stringOf(test), item, other));
    return itemsOrNone(value).filter((item) => holds(at(item, path)) === wanted);
  };
}

function readNumber(value: Value): number | undefined {
  const read = isStr(value) ? Number(plain(value).trim() || NaN) : isNumber(value) ? numberOf(value) : NaN;
  return Number.isFinite(read) ? read : undefined;
}

const withDefault: Filter = (value, args, named) => {
  const [fallback = '', replacesFalse] = bound(args, named, 'default_value', 'boolean');
  return value === undefined || (isTrue(replacesFalse) && !isTrue(value)) ? fallback : value;
};
const length: Filter = (value) => (isStr(value) ? lengthOf(value) : itemsIn(value).length);
const indentation = (width: Value): string => (isStr(width) ? plain(width) : stringOf(OPERATORS['*']!(' ', width)));

const FILTERS = new Map(
  Object.entries<Filter>({
    default: withDefault,
    d: withDefault,
    length,
    count: length,
    string: printed,
    safe: (value) => asMarkup(printed(value)),
    escape: (value) => escaped(printed(value)),
    e: (value) => escaped(printed(value)),
    trim: asMethod('strip'),
    upper: asMethod('upper'),
    lower: asMethod('lower'),
    capitalize: asMethod('capitalize'),
    replace: asMethod('replace'),
    title: (value) =>
      mapped(printed(value), (text) =>
        text.toLowerCase().replace(/(?<![^-\s({[<])./gu, (first) => first.toUpperCase()),
      ),
    format: (value, args) => formatted(plain(printed(value)), args),
    indent(value, args, named) {
      const [width = 4, indentsFirst, indentsBlank] = bound(args, named, 'width', 'first', 'blank');
      const lines = split(printed(value), '\n').map((line, index) =>
        (index === 0 ? isTrue(indentsFirst) : isTrue(indentsBlank) || isTrue(line))
          ? joined([indentation(width), line])
          : line,
      );
      return joined(lines, '\n');
    },
    tojson(value, args, named) {
      const [ascii, indent, separators, sorts] = bound(
        args,
        named,
        'ensure_ascii',
        'indent',
        'separators',
        'sort_keys',
      );
      return toJson(value, {
        isAscii: isTrue(ascii),
        indent: indent == null ? undefined : indentation(indent),
        separators: separators == null ? undefined : (itemsIn(separators).map(stringOf) as [string, string]),
        sortsKeys: isTrue(sorts),
      });
    },
    int: (value, [fallback = 0]) => (readNumber(value) === undefined ? fallback : Math.trunc(readNumber(value)!)),
    float: (value, [fallback = float(0)]) => (readNumber(value) === undefined ? fallback : float(readNumber(value)!)),
    abs: (value) => (isFloat(value) ? float : Number)(Math.abs(numberOf(value))),
    list: (value) => [...itemsIn(value)],
    items: (value) => (value === undefined ? [] : pairsIn(value)),
    first: (value) => itemsIn(value)[0],
    last: (value) => itemsIn(value).at(-1),
    reverse: (value) => sliceOf(isStr(value) ? value : itemsIn(value), null, null, -1),
    min: (value) => sorted(itemsIn(value), false, false, null)[0],
    max: (value) => sorted(itemsIn(value), true, false, null)[0],
    sum: (value, _, named) =>
      itemsIn(value).reduce<Value>((sum, item) => OPERATORS['+']!(sum, at(item, named.get('attribute'))), 0),
    join(value, args, named) {
      const [separator, path] = bound(args, named, 'd', 'attribute');
      const texts = itemsIn(value).map((item) => printed(at(item, path)));
      return joined(texts, printed(separator));
    },
    sort(value, args, named) {
      const [isReversed, keepsCase, path] = bound(args, named, 'reverse', 'case_sensitive', 'attribute');
      return sorted(itemsIn(value), isReversed, keepsCase, path);
    },
    dictsort(value, args, named) {
      const [keepsCase, by, isReversed] = bound(args, named, 'case_sensitive', 'by', 'reverse');
      return sorted(pairsIn(value), isReversed, keepsCase, plain(printed(by)) === 'value' ? 1 : 0);
    },
    unique(value, args, named) {
      const [keepsCase, path] = bound(args, named, 'case_sensitive', 'attribute');
      const seen = new Set<string>();
      return itemsIn(value).filter((item) => seen.size < seen.add(plain(repr(folded(at(item, path), keepsCase)))).size);
    },
    map: (value, [name, ...args], named) =>
      itemsOrNone(value).map((item) => {
        if (name !== undefined) return filtered(stringOf(name), item, args, named);
        const found = at(item, named.get('attribute'));
        return found === undefined ? named.get('default') : found;
      }),
    select: selecting(true, false),
    reject: selecting(false, false),
    selectattr: selecting(true, true),
    rejectattr: selecting(false, true),
  }),
);

export function filtered(name: string, value: Value, args: Value[], named: Dict): Value {
  if (name.startsWith('is not ')) return !passes(name.slice('is not '.length), value, args[0]);
  if (name.startsWith('is ')) return passes(name.slice('is '.length), value, args[0]);
  const filter = FILTERS.get(name);
  if (!filter) throw new Error(`no filter named “${name}”`);
  return filter(value, args, named);
}
