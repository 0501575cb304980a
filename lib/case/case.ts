import * as z from 'zod';
import { blockSchema, turnMessageSchema } from './block';
import { expectationsSchema } from './expectations';
import {
  choice,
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
  parseWith,
  readNumber,
  squash,
  text,
  tokenCount,
  wordOf,
} from './fields';
import { InputError } from './input-error';
import { LIMITS } from './limits';
import { loggedSchema } from './logged';
import { LAYERS } from './plan';
import { policiesSchema } from './policies';
import { budgetSchema, layerTexts, promptSchema, type Prompt } from './prompt';
import { writtenAs } from './written-forms';

export const CASE_FORMAT = 1;

const common = {
  format: z.preprocess(readNumber, z.literal(CASE_FORMAT).default(CASE_FORMAT)),
  title: text.optional(),
  window: tokenCount.pipe(z.number().min(1)).optional(),
  expect: expectationsSchema.optional(),
  /** A Jinja template to count with, in place of the model's own. */
  chat_template: z.string().optional(),
  /** Only in files: the workbench moves them to its own store of runs. */
  recorded_runs: z.array(jsonObject).optional(),
};

const byTask = choice(['by_task']);

/** What a helper step answered, under the digest of its request and the asker. */
const modelOutputSchema = fields({
  key: name,
  step: name,
  model: text.optional(),
  made_at: moment.optional(),
  text,
});

export const assembledSchema = fields({
  ...common,
  model: name,
  /** The name to send, when the server knows the model by an alias. */
  served_as: name.optional(),
  /** NAME@VERSION, NAME, or a prompt file's content as a mapping or as text. */
  prompt: oneOf<string | Prompt>([text, promptSchema], (value) => (isRecord(value) ? promptSchema : text)),
  variables: mapOf(text).optional(),
  now: moment.optional(),
  asker: fields({
    org: name.optional(),
    user: name.optional(),
    session: name.optional(),
    documents: listOf(name).optional(),
    scopes: listOf(name).optional(),
  }).optional(),
  question: text,
  /** An agent's tool calls and their results, after the question. Never cut. */
  steps: z.array(turnMessageSchema).optional(),
  blocks: writtenAs(
    z.array(blockSchema),
    listOf(z.unknown()).pipe(z.array(z.unknown()).max(LIMITS.blocks)).pipe(z.array(blockSchema)),
  ).default([]),
  // These override the prompt, for this case alone.
  budget: budgetSchema.optional(),
  layers: fields(layerTexts).optional(),
  policies: policiesSchema.optional(),
  thinking: oneOf<boolean | 'by_task'>([flag, byTask], (value) =>
    /task/i.test(wordOf(value)) ? byTask : flag,
  ).optional(),
  sampling: fields({
    temperature: number.optional(),
    top_p: number.optional(),
    top_k: number.optional(),
    min_p: number.optional(),
    presence_penalty: number.optional(),
    seed: number.optional(),
  }).optional(),
  model_outputs: z.array(modelOutputSchema).optional(),
});

/** A block starts where its opening words next stand, so that the cut survives edits to the text around it. */
const cutSchema = fields({ opens: text, layer: choice(LAYERS.filter((layer) => layer !== 'template')) });

export const importedSchema = fields({
  ...common,
  /** The model to count with, when the request names the server's alias for it. */
  model: name.optional(),
  /** A chat-completions body, as JSON text. */
  request: writtenAs(z.union([z.string(), jsonObject]), z.string()),
  logged: loggedSchema.optional(),
  /** By a message's id: where the user has it cut into blocks, in place of its own markers. */
  splits: mapOf(z.array(cutSchema)).optional(),
});

/** A case whose request the assembler builds from a prompt and blocks. */
export type AssembledCase = z.output<typeof assembledSchema>;
/** A case that holds a request as it was sent. */
export type ImportedCase = z.output<typeof importedSchema>;
export type Case = AssembledCase | ImportedCase;
export type Cut = z.output<typeof cutSchema>;
export type ModelOutput = z.output<typeof modelOutputSchema>;
export type Asker = NonNullable<AssembledCase['asker']>;

export function isImported(subject: Case): subject is ImportedCase {
  return 'request' in subject;
}

/** Reads a case from a file's value or from storage. A newer format is refused before its fields are judged. */
export function parseCase(value: Record<string, unknown>): Case {
  const written = new Map(Object.entries(value).map(([key, item]) => [squash(key), item]));
  const format = Number(wordOf(written.get('format')));
  if (format > CASE_FORMAT) throw new InputError('newer_format', { format, known: CASE_FORMAT }, { path: ['format'] });
  return written.has('request') ? parseWith(importedSchema, value) : parseWith(assembledSchema, value);
}
