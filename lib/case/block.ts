import * as z from 'zod';
import {
  fields,
  flag,
  isRecord,
  jsonObject,
  listOf,
  mapOf,
  moment,
  name,
  number,
  oneOf,
  refuse,
  squash,
  text,
  wordOf,
} from './fields';
import { oncePer } from './once-per';
import type { BlockLayer } from './plan';
import { writtenAs } from './written-forms';

const kindOf = (value: unknown): string => wordOf(value).trim().toLowerCase().replace(/[-\s]/g, '_');
const kind = <Kind extends string>(literal: Kind): z.ZodType<Kind> => z.preprocess(kindOf, z.literal(literal));

const common = {
  id: name,
  title: text.optional(),
  org: name.optional(),
  user: name.optional(),
  session: name.optional(),
  scope: listOf(name).optional(),
  priority: number.optional(),
  required: flag.optional(),
  disabled: flag.optional(),
};

const documentSchema = fields({
  ...common,
  kind: kind('document'),
  text,
  document: name.optional(),
  effective: moment.optional(),
  expires: moment.optional(),
  supersedes: listOf(name).optional(),
  source: text.optional(),
  owner: text.optional(),
  pages: z.unknown().optional(),
  trust: z.unknown().optional(),
  found_by: z.unknown().optional(),
});

const toolArguments = oneOf<unknown>([jsonObject, text], (value) => (isRecord(value) ? jsonObject : text));

const toolCallSchema = fields({
  id: text.optional(),
  type: text.optional(),
  function: fields({
    name: text,
    arguments: toolArguments.optional(),
  }),
});

const textParts = z
  .array(fields({ type: z.literal('text'), text }))
  .transform((parts) => parts.flatMap((part) => part.text || []).join('\n'));

export const turnMessageSchema = fields({
  role: z.preprocess(kindOf, z.enum(['user', 'assistant', 'tool'])),
  content: oneOf([text, textParts, z.null()], (value) => (Array.isArray(value) ? textParts : text)).optional(),
  reasoning: text.optional(),
  reasoning_content: text.optional(),
  tool_calls: z.array(toolCallSchema).optional(),
  tool_call_id: text.optional(),
  name: text.optional(),
});

const historySchema = fields({
  ...common,
  kind: kind('history'),
  messages: z.array(turnMessageSchema).min(1),
}).superRefine(({ messages }, context) => {
  if (messages[0]?.role === 'tool') refuse(context, 'turn_starts_with_tool', {}, ['messages', 0]);
});

const summarySchema = fields({
  ...common,
  kind: kind('summary'),
  text,
  made_from: listOf(name).optional(),
  /** What each source's text was when the summary was made. */
  revisions: mapOf(text).optional(),
  made_at: moment.optional(),
  made_by: text.optional(),
}).superRefine(({ extra = {}, made_from }, context) => {
  // Under another name its sources would be ignored, and it would outlive a denied one.
  const field = Object.keys(extra).find((key) => /sources|source_?ids|from|covers/i.test(key));
  if (field && !made_from) refuse(context, 'misspelled_field', { field, meant: 'made_from' }, [field]);
});

const definition = fields({ name, description: text.optional(), parameters: jsonObject.optional() });
const wrappedDefinition = z.object({ function: definition }).transform((tool) => tool.function);

const toolSchema = fields({
  ...common,
  kind: kind('tool'),
  definition: oneOf([definition, wrappedDefinition], (value) =>
    isRecord(value) && 'function' in value ? wrappedDefinition : definition,
  ),
  group: name.optional(),
  /** Further words by which it is found, such as its product's name in another language. */
  keywords: listOf(text).optional(),
  /** The JSON Schema of its results. */
  returns: jsonObject.optional(),
});

/** Release 0.1 stored these kinds' fields under `extra`. Those that are valid are taken from there. */
function withStoredFields<Shape extends z.ZodRawShape>(
  shape: Shape,
  aliases: Record<string, keyof Shape & string>,
): ReturnType<typeof fields<Shape>> {
  return z.preprocess(
    (value) => {
      if (!isRecord(value) || !isRecord(value.extra)) return value;
      const { extra, ...own } = value;
      const taken = new Set(Object.keys(own).map((key) => aliases[squash(key)] ?? key));
      const rest = Object.entries(extra).filter(([written, item]) => {
        const key = aliases[squash(written)] ?? written;
        if (key in common || taken.has(key) || !Object.hasOwn(shape, key) || !z.safeParse(shape[key]!, item).success)
          return true;
        own[key] = item;
        taken.add(key);
        return false;
      });
      return rest.length > 0 ? { ...own, extra: Object.fromEntries(rest) } : own;
    },
    fields(shape, aliases),
  );
}

/** With a `group` and no `condition`, it is that product's usage notes. */
const guidelineSchema = withStoredFields(
  {
    ...common,
    kind: kind('guideline'),
    condition: text.optional(),
    text: writtenAs(
      z.unknown(),
      z.preprocess((value) => (typeof value === 'object' ? JSON.stringify(value) : value), text),
    ).optional(),
    group: name.optional(),
  },
  { content: 'text' },
);

const toolResultSchema = withStoredFields(
  {
    ...common,
    kind: kind('tool_result'),
    tool: name.optional(),
    arguments: toolArguments.optional(),
    /** Data, JSON text, or plain text. */
    result: z.unknown().optional(),
    schema: jsonObject.optional(),
    fetched_at: moment.optional(),
  },
  { text: 'result', content: 'result', data: 'result' },
);

/** Any other kind: never sent, but still subject to access, and saved whole. */
const otherSchema = fields({ ...common, kind: name, text: z.unknown().optional() });

export type DocumentBlock = z.output<typeof documentSchema>;
export type HistoryBlock = z.output<typeof historySchema>;
export type SummaryBlock = z.output<typeof summarySchema>;
export type ToolBlock = z.output<typeof toolSchema>;
export type GuidelineBlock = z.output<typeof guidelineSchema>;
export type ToolResultBlock = z.output<typeof toolResultSchema>;
export type TurnMessage = z.output<typeof turnMessageSchema>;
export type KnownBlock = DocumentBlock | HistoryBlock | SummaryBlock | ToolBlock | GuidelineBlock | ToolResultBlock;
export type Block = KnownBlock | z.output<typeof otherSchema>;

const SCHEMAS = new Map<string, z.ZodType<Block>>([
  ['document', documentSchema],
  ['history', historySchema],
  ['summary', summarySchema],
  ['tool', toolSchema],
  ['guideline', guidelineSchema],
  ['tool_result', toolResultSchema],
]);

const otherForm = z.object({
  ...common,
  kind: z.string().regex(new RegExp(`^(?!(?:${[...SCHEMAS.keys()].join('|')})$)`)),
});

export const blockSchema = oneOf([...SCHEMAS.values(), otherForm], (value) => {
  const written = isRecord(value) && Object.entries(value).find(([key]) => squash(key) === 'kind')?.[1];
  return SCHEMAS.get(kindOf(written)) ?? otherSchema;
});

export function isKnown(block: Block): block is KnownBlock {
  return SCHEMAS.has(block.kind);
}

export function isKind<Kind extends KnownBlock['kind']>(
  block: Block,
  wanted: Kind,
): block is Extract<KnownBlock, { kind: Kind }> {
  return block.kind === wanted;
}

export const LAYER_OF_KIND = {
  document: 'evidence',
  history: 'history',
  summary: 'history',
  tool: 'tools',
  guideline: 'guidelines',
  tool_result: 'tool_results',
} as const satisfies Record<KnownBlock['kind'], BlockLayer>;

const definitionText = oncePer(({ definition }: ToolBlock): string => JSON.stringify(definition));

/** A block's words, for previews and for searching. */
export function textOf(block: Block): string {
  if (isKind(block, 'history')) return block.messages.flatMap((message) => message.content || []).join('\n');
  if (isKind(block, 'tool')) return definitionText(block);
  if (isKind(block, 'tool_result'))
    return typeof block.result === 'string' ? block.result : (JSON.stringify(block.result) ?? '');
  return typeof block.text === 'string' ? block.text : '';
}
