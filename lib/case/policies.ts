// How a prompt is assembled. A prompt file sets these, and a case may override each.
import * as z from 'zod';
import { ENCODINGS, OVERFLOW_STEPS, TASKS, type HelperStep } from './codes';
import { choice, fields, flag, listOf, name, number, oneOf, readNumber, refuse, text, tokenCount } from './fields';
import { BLOCK_LAYERS, type BlockLayer } from './plan';
import { taskNamed } from './tasks';
import { writtenAs } from './written-forms';

export const OUTPUT_POLICIES = ['reserve', 'remainder'] as const;
export const ALLOCATIONS = ['fixed', 'dynamic'] as const;
export const EVIDENCE_FORMATS = ['numbered', 'template', 'grounded', 'json'] as const;
export const EVIDENCE_MESSAGES = ['system', 'user'] as const;
export const EVIDENCE_PLACES = ['before_history', 'after_history'] as const;
export const TOOL_SELECTIONS = ['all', 'group', 'lexical', 'model'] as const;
export const GUIDELINE_SELECTIONS = ['lexical', 'model', 'all'] as const;
export const GUIDELINE_PLACES = ['tool', 'system'] as const;

const count = (minimum: number): z.ZodType<number> => z.preprocess(readNumber, z.int().min(minimum));
/** Null undoes what the prompt sets. */
const liftable = <Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodNullable<z.ZodType<Value>>> =>
  schema.nullable().optional();

const share = fields({
  min: tokenCount.optional(),
  max: liftable(tokenCount),
  priority: number.optional(),
}).superRefine(({ min = 0, max }, context) => {
  if (min > (max ?? Infinity)) refuse(context, 'too_big', { maximum: max! }, ['min']);
});

const proportion = z.number().min(0.05).max(0.95);
/** 0.5 or 50%. */
const fraction = writtenAs(
  z.union([proportion, z.string().regex(/^\d+ ?%$/)]),
  z.preprocess(
    (value) => (typeof value === 'string' && value.trim().endsWith('%') ? parseFloat(value) / 100 : readNumber(value)),
    proportion,
  ),
);

const task = text.transform(
  (written, context) => taskNamed(written) ?? refuse(context, 'not_one_of', { choices: TASKS.join(', ') }),
);

const trustSection = fields({ trust: name, heading: text.optional() });
const bareTrust = name.transform((trust) => ({ trust }));
const trustList = z.array(
  oneOf([trustSection, bareTrust], (item) => (typeof item === 'object' ? trustSection : bareTrust)),
);
const trustSections = oneOf<boolean | { trust: string; heading?: string }[]>([flag, trustList], (value) =>
  Array.isArray(value) ? trustList : flag,
);

const each = <Key extends string, Schema extends z.ZodType>(
  keys: readonly Key[],
  schema: Schema,
): Record<Key, Schema> => Object.fromEntries(keys.map((key) => [key, schema])) as Record<Key, Schema>;

export const HELPER_PROMPTS = {
  classify: 'classifier',
  select_tools: 'tool-selector',
  select_guidelines: 'guideline-selector',
  compress: 'compressor',
  summarize: 'summarizer',
} as const satisfies Record<HelperStep, string>;

export const policiesSchema = fields({
  output: choice(OUTPUT_POLICIES).optional(),
  boundary: tokenCount.optional(),
  allocation: choice(ALLOCATIONS).optional(),
  shares: fields(each(BLOCK_LAYERS, share.optional())).optional(),
  history_turns: liftable(count(0)),
  history_messages: liftable(count(0)),
  overflow: listOf(choice(OVERFLOW_STEPS, { summarise: 'summarize' })).optional(),
  compress_to: fraction.optional(),
  summary_recent_turns: count(0).optional(),
  summary_refresh_turns: count(1).optional(),
  summary_max: tokenCount.pipe(z.number().min(16)).optional(),
  evidence_format: choice(EVIDENCE_FORMATS).optional(),
  evidence_template: text.optional(),
  evidence_separator: text.optional(),
  evidence_in: liftable(choice(EVIDENCE_MESSAGES)),
  evidence_place: liftable(choice(EVIDENCE_PLACES)),
  trust_sections: trustSections.optional(),
  tool_selection: choice(TOOL_SELECTIONS).optional(),
  tool_limit: count(1).optional(),
  tool_groups: listOf(name).optional(),
  guideline_selection: choice(GUIDELINE_SELECTIONS).optional(),
  guideline_limit: count(1).optional(),
  guidelines_in: choice(GUIDELINE_PLACES).optional(),
  result_encoding: liftable(choice(ENCODINGS)),
  task: liftable(task),
  stuff: flag.optional(),
  helper_model: name.optional(),
  helper_prompts: fields(each(Object.keys(HELPER_PROMPTS) as HelperStep[], name.optional())).optional(),
});

export type WrittenPolicies = z.output<typeof policiesSchema>;

const DEFAULTS = {
  output: 'reserve',
  boundary: 0,
  allocation: 'fixed',
  overflow: [],
  compress_to: 0.5,
  summary_recent_turns: 4,
  summary_refresh_turns: 3,
  summary_max: 300,
  evidence_format: 'numbered',
  evidence_template: '[{n}] {label}\nOwner: {owner}\nEffective: {effective}\n{text}',
  evidence_separator: '\n\n',
  trust_sections: false,
  tool_selection: 'all',
  tool_limit: 8,
  tool_groups: [],
  guideline_selection: 'lexical',
  guideline_limit: 3,
  guidelines_in: 'tool',
  stuff: false,
  helper_model: 'Qwen/Qwen3-4B',
} satisfies WrittenPolicies;

export type Policies = WrittenPolicies & Required<Pick<WrittenPolicies, keyof typeof DEFAULTS>>;

const DEFAULT_PRIORITIES: Record<BlockLayer, number> = {
  tools: 1,
  guidelines: 1,
  tool_results: 1,
  evidence: 2,
  history: 3,
};

/** The case's policies over the prompt's, over the defaults. */
export function policiesOf(prompts: WrittenPolicies = {}, cases: WrittenPolicies = {}): Policies {
  const written = { ...prompts, ...cases };
  const shares = BLOCK_LAYERS.map((layer) => [layer, { ...prompts.shares?.[layer], ...cases.shares?.[layer] }]);
  return {
    ...DEFAULTS,
    // A template is written in order to be used.
    ...(written.evidence_template !== undefined && { evidence_format: 'template' }),
    ...written,
    shares: Object.fromEntries(shares),
    helper_prompts: { ...prompts.helper_prompts, ...cases.helper_prompts },
  };
}

export function shareOf({ shares }: Policies, layer: BlockLayer): { min: number; priority: number } {
  return { min: shares?.[layer]?.min ?? 0, priority: shares?.[layer]?.priority ?? DEFAULT_PRIORITIES[layer] };
}
