// What a model's config.json and preprocessor_config.json say about its prompts.
import { architectureOf } from '../case/architecture-config';
import { isRecord } from '../case/fields';
import { problemOf } from '../case/input-error';
import { LIMITS } from '../case/limits';
import type { Model } from '../case/models';
import type { ImageRule } from '../chat/images';

export type Config = Record<string, unknown>;

const section = (value: unknown): Config => (isRecord(value) ? value : {});
const firstCount = (...values: unknown[]): number | undefined =>
  values.find(
    (value): value is number => Number.isInteger(value) && Number(value) > 0 && Number(value) <= LIMITS.windowTokens,
  );

export function windowIn(config: Config, tokenizerLimit: unknown): number | undefined {
  const text = { ...config, ...section(config.text_config ?? config.llm_config ?? config.language_config) };
  return firstCount(text.max_position_embeddings, text.n_positions, text.max_seq_len, text.seq_length, tokenizerLimit);
}

/** A config that capacity cannot use is no reason not to count. */
export function architectureIn(config: Config | undefined): Pick<Model, 'architecture' | 'architectureProblem'> {
  try {
    return config ? { architecture: architectureOf(config) } : {};
  } catch (error) {
    return { architectureProblem: problemOf(error) };
  }
}

export function imageRuleIn(config: Config, preprocessor: Config): ImageRule | undefined {
  const [vision, size] = [section(config.vision_config), section(preprocessor.size)];
  const patch = firstCount(preprocessor.patch_size, vision.patch_size);
  const merge = firstCount(preprocessor.merge_size, vision.spatial_merge_size);
  const tokens = firstCount(config.mm_tokens_per_image);
  if (!patch || !merge) return tokens ? { tokens } : undefined;
  return {
    side: patch * merge,
    minPixels: firstCount(preprocessor.min_pixels, size.shortest_edge) ?? 0,
    maxPixels: firstCount(preprocessor.max_pixels, size.longest_edge) ?? LIMITS.imagePixels,
  };
}

/** For these, vLLM may build the prompt with code of the model's makers, and leave the chat template unused. */
const OWN_RENDERER = /^(?:GptOss|Mi[sx]tral|Ministral|Pixtral|DeepseekV(?:32|4)|KimiK3|Qwen4Moe|HYV4VL|Ergo|Inkling)/;

export const hasOwnRenderer = ({ architectures }: Config): boolean => OWN_RENDERER.test(String(architectures));

/** transformers does not trust the tokenizer class that these name, and reads tokenizer.json as it is. */
export const keepsTokenizerFile = ({ model_type }: Config): boolean =>
  /^(?:phi3|phimoe|jamba|llava|internlm|minicpm|ernie|nemotron$|smolvlm|minimax|mi[sx]tral)/.test(String(model_type));
