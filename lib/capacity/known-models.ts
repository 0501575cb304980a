// Models that can be sized with no download. The figures are those of their config.json files.
import type { Architecture, WeightType } from '../case/architecture';
import { architectureOf } from '../case/architecture-config';
import { withoutBom } from '../case/file-text';
import { checkJsonExtent } from '../case/json-extent';
import { InputError, type Problem } from '../case/input-error';
import { parseJson, toPlain } from '../case/json';
import { findModel, MODELS, shortName } from '../case/models';

/** A model that was loaded without its config.json has no architecture. */
export interface NamedModel {
  id: string;
  window?: number;
  architecture?: Architecture;
  /** Why its config.json, if it has one, is not usable. */
  architectureProblem?: Problem;
}

export interface SizedModel extends NamedModel {
  architecture: Architecture;
}

export const isSized = (model: NamedModel): model is SizedModel => model.architecture !== undefined;

type Config = Record<string, unknown>;

const qwen = { vocab_size: 151_936, head_dim: 128, max_position_embeddings: 262_144 };
const mixture = (experts: number, shared = 0): Config => ({ num_experts: experts, n_shared_experts: shared });
const encoder = { depth: 27, hidden_size: 1152, intermediate_size: 4304 };
const smallEncoder = { depth: 24, hidden_size: 1024, intermediate_size: 4096 };
const qwenVl = (vision: Config, tied = false): Config => ({
  ...qwen,
  tie_word_embeddings: tied,
  vision_config: { ...vision, spatial_merge_size: 2, deepstack_visual_indexes: [0, 1, 2] },
});
const qwenNext = (valueHeads: number): Config => ({
  ...qwen,
  head_dim: 256,
  attn_output_gate: true,
  partial_rotary_factor: 0.25,
  full_attention_interval: 4,
  linear_conv_kernel_dim: 4,
  linear_key_head_dim: 128,
  linear_value_head_dim: 128,
  linear_num_key_heads: 16,
  linear_num_value_heads: valueHeads,
});
const qwen35 = (valueHeads: number): Config => ({
  ...qwenNext(valueHeads),
  vocab_size: 248_320,
  mamba_ssm_dtype: 'float32',
  vision_config: { ...encoder, spatial_merge_size: 2 },
});
const qwen25 = (window: number): Config => ({ vocab_size: 152_064, max_position_embeddings: window });
const llama = { vocab_size: 128_256, max_position_embeddings: 131_072 };
const deepSeek = {
  max_position_embeddings: 163_840,
  kv_lora_rank: 512,
  qk_rope_head_dim: 64,
  qk_nope_head_dim: 128,
  v_head_dim: 128,
};
const deepSeekLite = {
  ...deepSeek,
  ...mixture(64, 2),
  vocab_size: 102_400,
  moe_intermediate_size: 1408,
  first_k_dense_replace: 1,
};
const deepSeek3 = {
  ...deepSeek,
  ...mixture(256, 1),
  vocab_size: 129_280,
  moe_intermediate_size: 2048,
  first_k_dense_replace: 3,
  q_lora_rank: 1536,
  quantization_config: { quant_method: 'fp8' },
};
const gemma = (headDim: number): Config => ({
  model_type: 'gemma3_text',
  head_dim: headDim,
  tie_word_embeddings: true,
  sliding_window: 1024,
  rope_scaling: { rope_type: 'linear', factor: 8 },
  vision_config: encoder,
});
const gptOss = (experts: number): Config => ({
  ...mixture(experts),
  model_type: 'gpt_oss',
  head_dim: 64,
  vocab_size: 201_088,
  max_position_embeddings: 131_072,
  sliding_window: 128,
  sliding_window_pattern: 2,
  quantization_config: { quant_method: 'mxfp4' },
});

const TABLE: [string, number, number, number, number, number, Config][] = [
  // id, layers, hidden size, heads, KV heads, feed-forward size, the rest
  ['Qwen/Qwen3-Coder-30B-A3B-Instruct', 48, 2048, 32, 4, 768, { ...qwen, ...mixture(128) }],
  ['Qwen/Qwen3-Coder-480B-A35B-Instruct', 62, 6144, 96, 8, 2560, { ...qwen, ...mixture(160) }],
  ['Qwen/Qwen3-VL-2B-Instruct', 28, 2048, 16, 8, 6144, qwenVl(smallEncoder, true)],
  ['Qwen/Qwen3-VL-4B-Instruct', 36, 2560, 32, 8, 9728, qwenVl(smallEncoder, true)],
  ['Qwen/Qwen3-VL-8B-Instruct', 36, 4096, 32, 8, 12288, qwenVl(encoder)],
  ['Qwen/Qwen3-VL-32B-Instruct', 64, 5120, 64, 8, 25600, qwenVl(encoder)],
  ['Qwen/Qwen3-VL-30B-A3B-Instruct', 48, 2048, 32, 4, 768, { ...qwenVl(encoder), ...mixture(128) }],
  ['Qwen/Qwen3-VL-235B-A22B-Instruct', 94, 4096, 64, 4, 1536, { ...qwenVl(encoder), ...mixture(128) }],
  ['Qwen/Qwen3-Next-80B-A3B-Instruct', 48, 2048, 16, 2, 512, { ...qwenNext(32), ...mixture(512, 1) }],
  ['Qwen/Qwen3.5-27B', 64, 5120, 24, 4, 17408, qwen35(48)],
  ['Qwen/Qwen3.5-35B-A3B', 40, 2048, 16, 2, 512, { ...qwen35(32), ...mixture(256, 1) }],
  ['Qwen/Qwen3.5-122B-A10B', 48, 3072, 32, 2, 1024, { ...qwen35(64), ...mixture(256, 1) }],
  ['Qwen/Qwen3.5-397B-A17B', 60, 4096, 32, 2, 1024, { ...qwen35(64), ...mixture(512, 1) }],
  ['Qwen/Qwen3.6-27B', 64, 5120, 24, 4, 17408, qwen35(48)],
  ['Qwen/Qwen3.6-35B-A3B', 40, 2048, 16, 2, 512, { ...qwen35(32), ...mixture(256, 1) }],
  ['Qwen/Qwen2.5-7B-Instruct', 28, 3584, 28, 4, 18944, qwen25(32_768)],
  ['Qwen/Qwen2.5-14B', 48, 5120, 40, 8, 13824, qwen25(131_072)],
  ['Qwen/Qwen2.5-14B-Instruct', 48, 5120, 40, 8, 13824, qwen25(32_768)],
  ['Qwen/Qwen2.5-72B', 80, 8192, 64, 8, 29568, qwen25(131_072)],
  ['Qwen/Qwen2.5-72B-Instruct', 80, 8192, 64, 8, 29568, qwen25(32_768)],
  ['meta-llama/Llama-3.1-8B-Instruct', 32, 4096, 32, 8, 14336, llama],
  ['meta-llama/Llama-3.1-70B-Instruct', 80, 8192, 64, 8, 28672, llama],
  ['meta-llama/Llama-3.3-70B-Instruct', 80, 8192, 64, 8, 28672, llama],
  ['deepseek-ai/DeepSeek-V2-Lite-Chat', 27, 2048, 16, 16, 10944, deepSeekLite],
  ['deepseek-ai/DeepSeek-V3', 61, 7168, 128, 128, 18432, deepSeek3],
  ['google/gemma-3-4b-it', 34, 2560, 8, 4, 10240, gemma(256)],
  ['google/gemma-3-12b-it', 48, 3840, 16, 8, 15360, gemma(256)],
  ['google/gemma-3-27b-it', 62, 5376, 32, 16, 21504, gemma(128)],
  ['openai/gpt-oss-20b', 24, 2880, 64, 8, 2880, gptOss(32)],
  ['openai/gpt-oss-120b', 36, 2880, 64, 8, 2880, gptOss(128)],
];

function sized(id: string, config: unknown): SizedModel {
  const architecture = architectureOf(config);
  return { id, window: architecture.window, architecture };
}

export const KNOWN_MODELS: SizedModel[] = [
  ...MODELS.map(({ id, window, architecture }): NamedModel => ({ id, window, architecture })).filter(isSized),
  ...TABLE.map(([id, layers, hiddenSize, heads, kvHeads, feedForwardSize, rest]) =>
    sized(id, {
      num_hidden_layers: layers,
      hidden_size: hiddenSize,
      num_attention_heads: heads,
      num_key_value_heads: kvHeads,
      intermediate_size: feedForwardSize,
      tie_word_embeddings: false,
      ...rest,
    }),
  ),
];

const FOUR_BITS = /^(awq|gptq|autoround|bnb|(nv|mx)?fp4(a16)?|int4|4bits?|w4a\w+|q4)$/;
const EIGHT_BITS = /^((mx)?fp8|int8|8bits?|w8a\w+|q8)$/;
const PACKAGING =
  /^(bf16|fp16|gguf|mlx|dynamic|static|block|quantized|unsloth|mixed|marlin|kv|\d+g|g\d+|[kms0]|hf|meta)$/;
/** Tunings of one architecture. 2507 is not among them, because it changed the window. */
const TUNING = /^(instruct|thinking|chat|it|pt|base|0324)$/;

/** A dot within a word is a version's, as in "qwen2.5"; one before a letter parts words, as in "quantized.w8a8". */
const wordsOf = (name: string): string[] =>
  shortName(
    name
      .trim()
      .replaceAll('\\', '/')
      .replace(/\/snapshots\/\w+\/?$/, ''),
  )
    .toLowerCase()
    .replace(/^.*--/, '')
    .split(/[-_:\s]+|\.(?=[a-z])/);

const keyOf = (name: string, ...ignored: RegExp[]): string =>
  wordsOf(name)
    .filter((word) => ![FOUR_BITS, EIGHT_BITS, PACKAGING, ...ignored].some((pattern) => pattern.test(word)))
    .join('');

/** "GPTQ-Int8" names a 4-bit method and an 8-bit width, and the width decides. */
export function weightTypeIn(name: string): WeightType | undefined {
  const words = wordsOf(name);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  return has(EIGHT_BITS) ? 'fp8' : has(FOUR_BITS) ? 'int4' : has(/^(bf16|fp16)$/) ? 'bf16' : undefined;
}

/** Finds a model by Hub id, folder or bare name. A quantised build keeps its own name, and gets its weights' precision. */
export function findSizedModel(name: string): NamedModel | undefined {
  const matching = (...ignored: RegExp[]): SizedModel | undefined =>
    KNOWN_MODELS.find(({ id }) => keyOf(id, ...ignored) === keyOf(name, ...ignored));
  const exact = matching();
  const known = exact ?? matching(TUNING);
  if (!known) return findModel(name);
  const weightType = weightTypeIn(name);
  const id = exact && !weightType ? known.id : name.trim();
  return weightType ? { ...known, id, architecture: { ...known.architecture, weightType } } : { ...known, id };
}

/** Python writes infinity and NaN into JSON bare, and Mamba's configs have them. */
const BARE_CONSTANTS = /(?=[-IN])(?<=[:[,]\s{0,200})(-?Infinity|NaN)(?=\s*[,\]}])/g;

/** A model from the text of its config.json. */
export function modelOfConfig(id: string, text: string): SizedModel {
  if (text.trim() === '') throw new InputError('empty_input');
  checkJsonExtent(text);
  return sized(id, toPlain(parseJson(withoutBom(text).replace(BARE_CONSTANTS, 'null'))));
}
