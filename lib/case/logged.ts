// What a log recorded of a call, beyond its request.
import * as z from 'zod';
import { digestOf } from './digest';
import { choice, fields, listOf, name, number, text, tokenCount } from './fields';
import { withFields } from './json-edit';

/** Parts of the prompt that the log does not hold. */
export const GAPS = [
  'no_messages',
  'no_question',
  'no_tool_definitions',
  'previous_response',
  'cut_short',
  'media',
  'hosted_tools',
  'other_template',
] as const;
export type Gap = (typeof GAPS)[number];

const replySchema = fields({
  content: text.optional(),
  reasoning: text.optional(),
  tool_calls: z.array(fields({ name: text, arguments: text })).optional(),
  finish_reason: text.optional(),
  /** The stop string that ended it. */
  stop_string: text.optional(),
});

const usageSchema = fields({
  input: tokenCount.optional(),
  cached: tokenCount.optional(),
  output: tokenCount.optional(),
  reasoning: tokenCount.optional(),
});

const retrievedSchema = fields({
  id: name,
  text: text.optional(),
  source: text.optional(),
  score: number.optional(),
  user: name.optional(),
  session: name.optional(),
});

export const loggedSchema = fields({
  /** The format that it was read from. */
  source: text.optional(),
  at: text.optional(),
  user: name.optional(),
  session: name.optional(),
  window: tokenCount.optional(),
  /** Of the request that got this reply. Once the request is edited, the reply says nothing about it. */
  request_digest: text.optional(),
  reply: replySchema.optional(),
  usage: usageSchema.optional(),
  error: text.optional(),
  retrieved: z.array(retrievedSchema).optional(),
  gaps: listOf(choice(GAPS)).optional(),
  /** The names of fields that were dropped because they held credentials. */
  dropped: listOf(text).optional(),
});

export type Logged = z.output<typeof loggedSchema>;
export type LoggedReply = z.output<typeof replySchema>;
export type LoggedUsage = z.output<typeof usageSchema>;
export type Retrieved = z.output<typeof retrievedSchema>;
/** What came of a request, in a log or in a run. */
export type Outcome = Pick<Logged, 'reply' | 'usage' | 'error'>;

/** A call's digest is taken when it is read, and checked right after. */
let latest: { request: string; digest: string } | undefined;

/** Without the model's name, which has to change for the same request to be run on another server. */
export function requestDigestOf(request: string): string {
  if (latest?.request !== request) latest = { request, digest: digestOf(withFields(request, { model: undefined })) };
  return latest.digest;
}

/** Undefined once the request is no longer the one that was logged. */
export function loggedOutcome({ request, logged }: { request: string; logged?: Logged }): Outcome | undefined {
  if (!logged || !(logged.reply ?? logged.usage ?? logged.error)) return undefined;
  return logged.request_digest === undefined || logged.request_digest === requestDigestOf(request) ? logged : undefined;
}

/** The field by which a retrieved document belongs to someone other than the asker. */
export const otherOwnerOf = (document: Retrieved, logged: Logged): 'user' | 'session' | undefined =>
  (['user', 'session'] as const).find((field) => document[field] && logged[field] && document[field] !== logged[field]);

/** The retrieved documents that a prompt lacks and may have. */
export function unsentDocuments(logged: Logged = {}, sent: string): { id: string; title: string; text: string }[] {
  const squeezed = (written: string): string => written.normalize('NFC').replace(/\s+/g, '');
  const prompt = logged.retrieved ? squeezed(sent) : '';
  return (logged.retrieved ?? []).flatMap((document, index) =>
    document.text && !otherOwnerOf(document, logged) && !prompt.includes(squeezed(document.text))
      ? { id: `retrieved-${index + 1}`, title: document.source ?? document.id, text: document.text }
      : [],
  );
}
