// Values as Python writes them: `str`, `repr` and `json.dumps`.
import { JsonNumber } from '../../case/json';
import { pythonJson } from '../../case/json-spelling';
import { piece } from '../text';
import { isStr, joined, mapped, plain, Traced, type Str } from './strings';
import { compare, isNumber, mistaken, ownerOf, Tuple, typeName, type Value } from './values';

/** A tool definition, or a call's arguments, is all its owner's, brackets included. */
function asOwners(value: Value, text: Str): Str {
  const owner = ownerOf(value);
  return owner?.takesFraming ? new Traced(plain(text), piece(plain(text), owner)) : text;
}

const UNPRINTABLE = /[\\'"]|(?! )[\p{C}\p{Z}]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

function quoted(text: Str): Str {
  const quote = plain(text).includes("'") && !plain(text).includes('"') ? '"' : "'";
  const escape = (character: string): string => {
    if (character === '"' || character === "'") return character === quote ? `\\${quote}` : character;
    const code = character.codePointAt(0)!;
    const [letter, digits] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
    return SHORT_ESCAPES[character] ?? `\\${letter}${code.toString(16).padStart(digits, '0')}`;
  };
  return joined([quote, mapped(text, (each) => each.replace(UNPRINTABLE, escape)), quote]);
}

export function repr(value: Value): Str {
  if (isStr(value)) return quoted(value);
  if (value instanceof JsonNumber) return pythonJson(value).replace('Infinity', 'inf');
  if (typeof value === 'number') return String(value);
  if (typeof value === 'boolean' || value === null) return value === null ? 'None' : value ? 'True' : 'False';
  if (value instanceof Tuple) return joined(['(', joined(value.map(repr), ', '), value.length === 1 ? ',)' : ')']);
  if (Array.isArray(value)) return joined(['[', joined(value.map(repr), ', '), ']']);
  if (!(value instanceof Map)) return value === undefined ? 'Undefined' : `<${typeName(value)}>`;
  const members = [...value].map((member) => joined(member.map(repr), ': '));
  return asOwners(value, joined(['{', joined(members, ', '), '}']));
}

export const printed = (value: Value): Str => (isStr(value) ? value : value === undefined ? '' : repr(value));

export interface JsonStyle {
  isAscii: boolean;
  indent?: string;
  separators?: [item: string, key: string];
  sortsKeys: boolean;
}

const asAscii = (json: string): string =>
  json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

function jsonString(text: Str, { isAscii }: JsonStyle): Str {
  const inner = (each: string): string => JSON.stringify(each).slice(1, -1);
  return joined(['"', mapped(text, isAscii ? (each) => asAscii(inner(each)) : inner), '"']);
}

/** The planner prints the same tools again for each block that it tries. */
const latestJson = new WeakMap<object, { key: string; json: Str }>();

export function toJson(value: Value, style: JsonStyle, margin = '\n'): Str {
  if (isStr(value)) return jsonString(value, style);
  if (value instanceof JsonNumber) return pythonJson(value);
  if (value === null || isNumber(value)) return String(value);
  if (!Array.isArray(value) && !(value instanceof Map)) return mistaken('a value that JSON can hold', value);
  const key = ownerOf(value) && JSON.stringify(style) + margin;
  const known = latestJson.get(value);
  if (key && known?.key === key) return known.json;

  const { indent, separators: [comma, colon] = [indent === undefined ? ', ' : ',', ': '] } = style;
  const [outer, inner] = indent === undefined ? ['', ''] : [margin, margin + indent];
  const members = Array.isArray(value)
    ? value.map((item) => toJson(item, style, inner))
    : (style.sortsKeys ? [...value].sort(([a], [b]) => compare(a, b)) : [...value]).map(([name, item]) =>
        joined([jsonString(String(name), style), colon, toJson(item, style, inner)]),
      );
  const [open, close] = Array.isArray(value) ? ['[', ']'] : ['{', '}'];
  const body = members.length > 0 ? [inner, joined(members, comma + inner), outer] : [];
  const json = asOwners(value, joined([open, ...body, close]));
  if (key) latestJson.set(value, { key, json });
  return json;
}

/** The `%s` and `%d` of Python's formatting. */
export function formatted(pattern: string, values: Value[]): Str {
  let next = 0;
  return joined(
    pattern.split(/(%.)/).map((part, index) => {
      if (index % 2 === 0 || part === '%%') return index % 2 === 0 ? part : '%';
      if (!/[sdr]/.test(part)) throw new Error(`the format ${part} is not supported`);
      return (part === '%r' ? repr : printed)(values[next++]);
    }),
  );
}
