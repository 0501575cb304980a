import * as z from 'zod';

/** Servers leave fields out, send null or add their own. A field of an unexpected type counts as absent. */
export const maybe = <Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> =>
  schema.optional().catch(undefined);

const text = maybe(z.string());
const count = maybe(z.int().nonnegative());
const ids = maybe(z.array(z.int().nonnegative()));

const toolCallDelta = z.object({ index: count, id: text, function: maybe(z.object({ name: text, arguments: text })) });

/** One event of a streamed reply, from `/chat/completions` or `/completions`. */
export const chunkSchema = z.object({
  error: z.unknown().optional(),
  object: text,
  system_fingerprint: text,
  prompt_token_ids: ids,
  choices: maybe(
    z.array(
      z.object({
        index: count,
        delta: maybe(
          z.object({
            content: text,
            reasoning: text,
            reasoning_content: text,
            tool_calls: maybe(z.array(toolCallDelta)),
          }),
        ),
        text,
        token_ids: ids,
        // `/completions` puts these in the choice.
        prompt_token_ids: ids,
        finish_reason: text,
      }),
    ),
  ),
  usage: maybe(
    z.object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: maybe(z.object({ cached_tokens: count })),
      completion_tokens_details: maybe(z.object({ reasoning_tokens: count })),
    }),
  ),
});

export type Chunk = z.output<typeof chunkSchema>;
export type Usage = NonNullable<Chunk['usage']>;
