import { JsonNumber, parseJson, type Json } from './json';

/** One line with a space after each comma and colon, as Python writes JSON. */
function spell(value: Json, spellNumber: (source: string) => string, space = ' '): string {
  if (value instanceof JsonNumber) return spellNumber(value.source);
  if (Array.isArray(value)) return `[${value.map((item) => spell(item, spellNumber, space)).join(`,${space}`)}]`;
  if (!(value instanceof Map)) return JSON.stringify(value);
  let members = '';
  for (const [key, item] of value)
    members += `${members && `,${space}`}${JSON.stringify(key)}:${space}${spell(item, spellNumber, space)}`;
  return `{${members}}`;
}

/** What Python's `repr` makes of the number that `json.loads` reads from this text. */
function pythonNumber(source: string): string {
  if (!/[.eE]/.test(source)) return source === '-0' ? '0' : source;
  const value = Number(source);
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e16) return value.toExponential().replace(/e([+-])(\d)$/, 'e$10$2');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

/** The text that a chat template's `tojson` prints. */
export function pythonJson(value: Json): string {
  return spell(value, pythonNumber);
}

/** JSON with every number spelled as it was read. */
export function losslessJson(value: Json): string {
  return spell(value, (source) => source);
}

/** JSON with no space in it. */
export function minifiedJson(value: Json): string {
  return spell(value, (source) => source, '');
}

/** A member on each line, with key order and number spellings kept. */
export function indentedJson(value: Json, margin = ''): string {
  const inner = `${margin}  `;
  const wrap = (open: string, items: string[], close: string): string =>
    `${open}\n${inner}${items.join(`,\n${inner}`)}\n${margin}${close}`;
  if (Array.isArray(value) && value.length > 0)
    return wrap(
      '[',
      value.map((item) => indentedJson(item, inner)),
      ']',
    );
  if (!(value instanceof Map) || value.size === 0) return losslessJson(value);
  return wrap(
    '{',
    [...value].map(([key, item]) => `${JSON.stringify(key)}: ${indentedJson(item, inner)}`),
    '}',
  );
}

export const indentJson = (text: string): string => indentedJson(parseJson(text));
