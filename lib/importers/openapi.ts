// An OpenAPI 3 or Swagger 2 document as a catalogue: a tool for each operation, grouped by its first tag.
import { isRecord } from '../case/fields';
import { InputError } from '../case/input-error';
import { LIMITS } from '../case/limits';
import { resolveReference } from '../results/compact-schema';

type Node = Record<string, unknown>;

/** The document, and how many values its references have been expanded into. */
interface Source {
  root: Node;
  values: number;
}

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
/** References can multiply without end, and no model needs more of one schema than this. */
const MAX_REFERENCES = 60;
const NOT_FOR_MODELS = new Set(['xml', 'example', 'examples', 'externalDocs', 'discriminator']);

const nodeOf = (value: unknown): Node => (isRecord(value) ? value : {});
const nodesOf = (value: unknown): Node[] => (Array.isArray(value) ? value.filter(isRecord) : []);
const textsOf = (...values: unknown[]): string | undefined =>
  [...new Set(values.flatMap((value) => (typeof value === 'string' && value.trim()) || []))].join('\n') || undefined;

export const isOpenApi = (value: unknown): value is Node =>
  isRecord(value) && ('openapi' in value || 'swagger' in value);

/** A schema that stands alone. A reference that leads back to itself, or to another file, becomes a plain object. */
function inlined(source: Source, schema: unknown): Node {
  let references = 0;
  const inline = (value: unknown, open: string[], depth: number, holdsNames = false): unknown => {
    if (depth > LIMITS.nesting) throw new InputError('too_deep', { limit: LIMITS.nesting });
    if (++source.values > LIMITS.jsonValues) throw new InputError('too_many_values', { limit: LIMITS.jsonValues });
    if (Array.isArray(value)) return value.map((item) => inline(item, open, depth + 1));
    if (!isRecord(value)) return value;
    const { $ref, ...own } = value;
    if (typeof $ref === 'string') {
      const target =
        open.includes($ref) || references++ >= MAX_REFERENCES ? undefined : resolveReference(source.root, $ref);
      return inline({ ...(isRecord(target) ? target : { type: 'object' }), ...own }, [...open, $ref], depth);
    }
    const entries = Object.entries(value).filter(
      ([key]) => holdsNames || !(NOT_FOR_MODELS.has(key) || key.startsWith('x-')),
    );
    return Object.fromEntries(
      entries.map(([key, item]) => [key, inline(item, open, depth + 1, !holdsNames && key === 'properties')]),
    );
  };
  return nodeOf(inline(schema, [], 0));
}

const followed = ({ root }: Source, value: unknown): Node => {
  const { $ref } = nodeOf(value);
  return nodeOf(typeof $ref === 'string' ? resolveReference(root, $ref) : value);
};

function schemaOfBody(source: Source, written: unknown): Node | undefined {
  const body = followed(source, written);
  const types = Object.entries(nodeOf(body.content));
  const schema = body.schema ?? nodeOf((types.find(([type]) => type.includes('json')) ?? types[0])?.[1]).schema;
  return schema === undefined ? undefined : inlined(source, schema);
}

/** Headers and cookies are the application's business, not the model's. */
function parametersOf(source: Source, item: Node, operation: Node): Node {
  const properties = new Map<string, Node>();
  const required = new Set<string>();
  for (const written of [...nodesOf(item.parameters), ...nodesOf(operation.parameters)]) {
    const {
      name,
      in: place,
      required: isRequired,
      description,
      schema,
      type,
      enum: choices,
      items,
    } = followed(source, written);
    if (typeof name !== 'string' || place === 'header' || place === 'cookie') continue;
    properties.set(name, {
      ...inlined(source, schema ?? { type, enum: choices, items }),
      ...(description ? { description } : {}),
    });
    if (isRequired) required.add(name);
  }
  const body = schemaOfBody(source, operation.requestBody);
  if (body) properties.set('body', body);
  if (body && followed(source, operation.requestBody).required) required.add('body');
  const schema = {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.size > 0 && { required: [...required] }),
  };
  return JSON.parse(JSON.stringify(schema));
}

export function blocksOfOpenApi(root: Node): Node[] {
  const source = { root, values: 0 };
  const names = new Set<string>();
  const lastNumbers = new Map<string, number>();
  const tools = Object.entries(nodeOf(root.paths)).flatMap(([path, written]) => {
    const item = followed(source, written);
    return METHODS.filter((method) => isRecord(item[method])).map((method) => {
      const operation = nodeOf(item[method]);
      const spelled = (textsOf(operation.operationId) ?? `${method} ${path}`)
        .replace(/[^\p{L}\p{N}_-]+/gu, '_')
        .replace(/^_|_$/g, '');
      let name = spelled;
      let number = lastNumbers.get(spelled) ?? 1;
      while (names.has(name)) name = `${spelled}_${++number}`;
      lastNumbers.set(spelled, number);
      names.add(name);
      const success = Object.entries(nodeOf(operation.responses)).find(([status]) => status.startsWith('2'))?.[1];
      return {
        id: name,
        kind: 'tool',
        group: Array.isArray(operation.tags) ? textsOf(operation.tags[0]) : undefined,
        definition: {
          name,
          description: textsOf(operation.summary, operation.description) ?? `${method.toUpperCase()} ${path}`,
          parameters: parametersOf(source, item, operation),
        },
        returns: schemaOfBody(source, success),
      };
    });
  });
  const groups = new Set<unknown>(tools.map(({ group }) => group));
  const notes = nodesOf(root.tags)
    .filter(({ name, description }) => textsOf(description) && groups.has(name))
    .map(({ name, description }) => ({ id: `${name}-notes`, kind: 'guideline', group: name, text: description }));
  return [...tools, ...notes];
}
