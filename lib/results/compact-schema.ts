// A schema in a line a field: `name!: string`, `status?: "a" | "b" // comment`. `!` marks a required field.
import { isRecord } from '../case/fields';
import { JsonNumber, type Json } from '../case/json';
import { termsOf } from '../relevance/terms';

type Schema = Record<string, unknown>;

interface Root {
  schema: Schema;
  visits: number;
}

const MAX_DEPTH = 12;
/** References can multiply without end. Past this many, the rest read as `any`. */
const MAX_VISITS = 10_000;
/** Words that add nothing to a field's name. */
const FILLER = termsOf('field value');

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** The value at a `#/a/b` reference. */
export function resolveReference(root: unknown, reference: string): unknown {
  if (!reference.startsWith('#')) return undefined;
  const keys = reference.split('/').slice(1);
  return keys.reduce((value, written) => {
    const key = written.replaceAll('%20', ' ').replaceAll('~1', '/').replaceAll('~0', '~');
    return typeof value === 'object' && value && Object.hasOwn(value, key) ? (value as Schema)[key] : undefined;
  }, root);
}

/** Follows references and merges `allOf`. A reference that is being expanded already stays closed. */
function flattened(written: unknown, root: Root, open: string[]): [Schema, string[]] {
  if (!isRecord(written) || root.visits++ > MAX_VISITS) return [{}, open];
  const { $ref, allOf, ...own } = written;
  if (typeof $ref === 'string') {
    if (open.includes($ref)) return [{ type: 'object' }, open];
    const [target, opened] = flattened(resolveReference(root.schema, $ref), root, [...open, $ref]);
    return [{ ...target, ...own }, opened];
  }
  return listOf(allOf).reduce<[Schema, string[]]>(
    ([sum, opened], part) => {
      const [next, more] = flattened(part, root, open);
      const properties = { ...(sum.properties as object), ...(next.properties as object) };
      const required = [...listOf(sum.required), ...listOf(next.required)];
      return [
        { ...next, ...sum, ...(Object.keys(properties).length > 0 && { properties, required }) },
        [...new Set([...opened, ...more])],
      ];
    },
    [own, open],
  );
}

export function compactSchema(whole: Schema): string {
  const root = { schema: whole, visits: 0 };
  const lines: string[] = [];

  /** The type, and the way to write the fields under it. */
  const describe = (
    written: unknown,
    open: string[],
    depth: number,
  ): [type: string, fields?: (margin: string) => void] => {
    const [schema, opened] = flattened(written, root, open);
    const orNull = schema.nullable === true ? ' | null' : '';
    if (depth > MAX_DEPTH) return ['any'];
    const values = 'const' in schema ? [schema.const] : listOf(schema.enum);
    if (values.length > 0) return [values.map((value) => JSON.stringify(value)).join(' | ') + orNull];
    const options = listOf(schema.oneOf ?? schema.anyOf).map((option) => describe(option, opened, depth + 1));
    if (options.length > 0) {
      const types = new Set(options.map(([type]) => type));
      return [[...types].join(' | ') + orNull, (margin) => options.forEach(([, fields]) => fields?.(margin))];
    }
    const type = [schema.type ?? (schema.properties ? 'object' : schema.items ? 'array' : 'any')].flat().join(' | ');
    if (schema.items) {
      const [item, fields] = describe(schema.items, opened, depth + 1);
      const named = fields || item === 'any' ? 'array' : item.includes(' ') ? `(${item})[]` : `${item}[]`;
      return [type.replace('array', () => named) + orNull, fields];
    }
    const { properties } = schema;
    if (!isRecord(properties)) return [type + orNull];
    const writeFields = (margin: string): void => {
      for (const [name, field] of Object.entries(properties)) {
        const [fieldType, fields] = describe(field, opened, depth + 1);
        const mark = listOf(schema.required).includes(name) ? '!' : '?';
        lines.push(`${margin}${name}${mark}: ${fieldType}${commentOn(name, flattened(field, root, opened)[0])}`);
        fields?.(`${margin}  `);
      }
    };
    return [type + orNull, writeFields];
  };

  const [type, fields] = describe(whole, [], 0);
  if (type !== 'object' || !fields) lines.push(type);
  fields?.(lines.length > 0 ? '  ' : '');
  return lines.join('\n');
}

/** A description that only repeats the name is not worth its tokens. */
function commentOn(name: string, { description }: Schema): string {
  if (typeof description !== 'string') return '';
  const known = termsOf(name);
  const addsNothing = [...termsOf(description).keys()].every((term) => known.has(term) || FILLER.has(term));
  return addsNothing ? '' : ` // ${description.replace(/\s+/g, ' ').trim()}`;
}

const typeOf = (value: Json): string =>
  value === null
    ? 'null'
    : value instanceof JsonNumber
      ? 'number'
      : value instanceof Map
        ? 'object'
        : Array.isArray(value)
          ? 'array'
          : typeof value;

/** The schema that some values share. A field is required when all of them have it. */
export function inferSchema(values: Json[]): Schema {
  const objects = values.filter((value) => value instanceof Map);
  const items = values.filter((value) => Array.isArray(value)).flat();
  const fields = new Map<string, Json[]>();
  for (const object of objects)
    for (const [key, value] of object) (fields.get(key) ?? fields.set(key, []).get(key)!).push(value);
  return {
    type: [...new Set(values.map(typeOf))],
    ...(items.length > 0 && { items: inferSchema(items) }),
    ...(fields.size > 0 && {
      properties: Object.fromEntries([...fields].map(([key, seen]) => [key, inferSchema(seen)])),
      required: [...fields].filter(([, seen]) => seen.length === objects.length).map(([key]) => key),
    }),
  };
}
