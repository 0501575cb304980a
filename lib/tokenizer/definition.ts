// A model's tokenizer.json, and what Python transformers makes of it together with tokenizer_config.json.
import * as z from 'zod';

const addedTokenSchema = z.object({
  content: z.string().min(1),
  special: z.boolean().default(false),
  lstrip: z.boolean().default(false),
  rstrip: z.boolean().default(false),
  normalized: z.boolean().default(false),
  single_word: z.boolean().default(false),
});
const stageSchema = z.looseObject({ type: z.string() }).nullable().default(null);

export const definitionSchema = z.looseObject({
  added_tokens: z.array(addedTokenSchema.extend({ id: z.int().nonnegative() })).default([]),
  normalizer: stageSchema,
  pre_tokenizer: stageSchema,
  post_processor: stageSchema,
  decoder: stageSchema,
  model: z.looseObject({ type: z.string().optional(), vocab: z.custom<object>((value) => value instanceof Object) }),
});

export const tokenizerConfigSchema = z.looseObject({
  tokenizer_class: z.string().nullish(),
  legacy: z.boolean().nullish(),
  add_prefix_space: z.boolean().nullish(),
  model_max_length: z.number().nullish(),
  added_tokens_decoder: z.record(z.string().regex(/^\d+$/), addedTokenSchema).nullish(),
  chat_template: z.union([z.string(), z.array(z.object({ name: z.string(), template: z.string() }))]).nullish(),
});

export type Definition = z.output<typeof definitionSchema>;
export type TokenizerConfig = z.output<typeof tokenizerConfigSchema>;
export type Stage = NonNullable<Definition['normalizer']>;

/** The steps of a normalizer, a pre-tokenizer or a decoder, with sequences laid flat. */
export function stepsOf(stage: Stage | null): Stage[] {
  const inner = stage?.normalizers ?? stage?.pretokenizers ?? stage?.decoders;
  return Array.isArray(inner) ? inner.flatMap(stepsOf) : stage ? [stage] : [];
}

export const isByteLevel = ({ pre_tokenizer, decoder }: Definition): boolean =>
  [...stepsOf(pre_tokenizer), ...stepsOf(decoder)].some(({ type }) => type === 'ByteLevel');

/** The configuration may add tokens that tokenizer.json lacks. A chat prompt gets no tokens put around it. */
export function withConfig(file: Definition, { added_tokens_decoder }: TokenizerConfig): Definition {
  const added = new Map(file.added_tokens.map((token) => [token.id, token]));
  for (const [id, token] of Object.entries(added_tokens_decoder ?? {}))
    added.set(Number(id), { ...token, id: Number(id) });
  const added_tokens = [...added.values()].sort((a, b) => a.id - b.id);
  return { ...file, added_tokens, post_processor: null, truncation: null, padding: null };
}

/**
 * Since version 5, transformers builds these two classes in its own way, whatever tokenizer.json says. Undefined when
 * that changes nothing.
 */
export function asRebuilt(file: Definition, config: TokenizerConfig): Definition | undefined {
  const kind = config.tokenizer_class?.replace(/Fast$/, '');
  const steps = [...stepsOf(file.normalizer), ...stepsOf(file.pre_tokenizer)];
  const rebuilt = (step: Stage): Definition | undefined =>
    steps.length === 1 && Object.entries(step).every(([key, value]) => (steps[0]![key] ?? value) === value)
      ? undefined
      : { ...file, normalizer: null, pre_tokenizer: step };
  if (kind === 'GPT2Tokenizer')
    return rebuilt({
      type: 'ByteLevel',
      add_prefix_space: !!config.add_prefix_space,
      trim_offsets: true,
      use_regex: true,
    });
  if (kind !== 'LlamaTokenizer' || isByteLevel(file)) return undefined;
  const prepend_scheme = config.add_prefix_space === false ? 'never' : config.legacy ? 'always' : 'first';
  return rebuilt({ type: 'Metaspace', replacement: '▁', prepend_scheme, split: false });
}

/** Some vocabularies add HTML tags and runs of spaces too. Those are ordinary text. */
const CONTROL_LOOK = /^<[|｜]|\|>$|^[<[◁]\S*(?:think|thought|reason|tool|function|arg_|turn)\S*[>\]▷]$/i;

export function markersOf({ added_tokens }: Definition): Map<string, number> {
  return new Map(
    added_tokens
      .filter(({ content, special }) => content.trim() !== '' && (special || CONTROL_LOOK.test(content)))
      .map(({ content, id }) => [content, id]),
  );
}
