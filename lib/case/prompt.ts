import * as z from 'zod';
import { choice, fields, flag, isRecord, jsonObject, listOf, mapOf, oneOf, refuse, text, tokenCount } from './fields';
import { policiesSchema } from './policies';

/** Null lifts a cap that the prompt sets. */
const cap = tokenCount.nullable().optional();

export const budgetSchema = fields({
  system_max: cap,
  rag_max: cap,
  history_max: cap,
  tools_max: cap,
  guidelines_max: cap,
  results_max: cap,
  tool_result_max: cap,
  response_reserve: tokenCount.optional(),
  thinking_reserve: tokenCount.optional(),
  margin: tokenCount.optional(),
});

export const PROMPT_LAYERS = ['persona', 'rules', 'context_template', 'tools', 'user_template'] as const;
export type PromptLayer = (typeof PROMPT_LAYERS)[number];

export const layerTexts = {
  persona: text.optional(),
  rules: text.optional(),
  context_template: text.optional(),
  tools: text.optional(),
  user_template: text.optional(),
} satisfies Record<PromptLayer, z.ZodType>;

export const COMPUTED = ['date', 'time', 'year', 'weekday', 'user', 'org'] as const;
export type Computed = (typeof COMPUTED)[number];

const computed = fields({ computed: choice(COMPUTED) });
const partial = oneOf<string | { computed: Computed }>([text, computed], (value) =>
  isRecord(value) ? computed : text,
);

export const promptSchema = fields({
  meta: fields({
    version: text.optional(),
    model_family: text.optional(),
    author: text.optional(),
    created: text.optional(),
    updated: text.optional(),
    description: text.optional(),
    changelog: listOf(z.unknown()).optional(),
  }).optional(),
  budget: budgetSchema.optional(),
  thinking: fields({
    default_enabled: flag.optional(),
    enable_for_tasks: listOf(text).optional(),
    budget_tokens: tokenCount.optional(),
  }).optional(),
  evidence: fields({ required: flag.optional() }).optional(),
  policies: policiesSchema.optional(),
  template_format: choice(['braces', 'mustache'], { fstring: 'braces' }).optional(),
  /** Defaults for variables. */
  partials: mapOf(partial).optional(),
  response_format: jsonObject.optional(),
  layers: fields({ ...layerTexts, persona: text }),
}).superRefine(({ thinking, budget }, context) => {
  const reserve = budget?.thinking_reserve;
  if (reserve !== undefined && (thinking?.budget_tokens ?? 0) > reserve) {
    refuse(context, 'thinking_budget_over_reserve', { reserve }, ['thinking', 'budget_tokens']);
  }
});

export type Budget = z.output<typeof budgetSchema>;
export type BudgetField = Exclude<keyof Budget, 'extra'>;
export type Prompt = z.output<typeof promptSchema>;

/** `prompts/NAME/vVERSION.yaml`, unparsed: one broken file must not take the others down. */
export interface PromptFile {
  name: string;
  version: string;
  /** Undefined when the file is not UTF-8 text. */
  text?: string;
}
