/** What is read of a model. Never its weights, and never code. The largest comes last. */
export const MODEL_FILES = [
  'tokenizer_config.json',
  'special_tokens_map.json',
  'chat_template.jinja',
  'chat_template.json',
  'config.json',
  'preprocessor_config.json',
  'tokenizer.json',
] as const;
export type ModelFile = (typeof MODEL_FILES)[number];

/** The text of those that a model has. */
export type ModelFiles = Partial<Record<ModelFile, string>>;

export const isModelFile = (name: string): name is ModelFile => MODEL_FILES.some((file) => file === name);

/** `owner/name`, in the characters that the Hub allows, so that it is also safe as a path. */
export const isHubId = (name: string): boolean => /^\w[\w.-]{0,95}\/\w[\w.-]{0,95}$/.test(name) && !name.includes('..');
