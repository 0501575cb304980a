// What a model's `config.json` says about its memory.
import type { Architecture, Latent, LayerKind, Mixture, State, WeightType } from './architecture';
import { isRecord, wordOf } from './fields';
import { InputError } from './input-error';

type Config = Record<string, unknown>;

/** Far above any real model's, and low enough that a slip cannot freeze the page. */
const MAX_LAYERS = 4096;

/** Gemma's files leave out whatever equals these defaults of transformers. */
const GEMMA = { num_attention_heads: 8, num_key_value_heads: 4, head_dim: 256, tie_word_embeddings: true };
const DEFAULTS = new Map<unknown, Config>([
  ['gemma2', { ...GEMMA, sliding_window_pattern: 2 }],
  ['gemma3_text', { ...GEMMA, sliding_window_pattern: 6, vocab_size: 262_208, max_position_embeddings: 131_072 }],
]);

/** Each of these changes the cache in a way that is not modelled, and no figure is better than a wrong one. */
const UNMODELLED = [
  'num_kv_shared_layers',
  'global_head_dim',
  'compress_ratios',
  'block_configs',
  'linear_attn_config',
];

const UNGATED = /^(gpt2|gpt_neox?|gptj|gpt_bigcode|opt|phi|bloom|falcon|mpt|starcoder2|nemotron(_h)?)$/;
const GATED_ATTENTION = /^qwen3_(next|5)/;

const KINDS = new Map<unknown, LayerKind>([
  ...['full_attention', 'attention', '*'].map((name) => [name, 'full'] as const),
  ...['sliding_attention', 'chunked_attention'].map((name) => [name, 'sliding'] as const),
  ...['linear_attention', 'mamba', 'M'].map((name) => [name, 'state'] as const),
  ...['mlp', 'moe', '-', 'E'].map((name) => [name, 'none'] as const),
]);

/** The first of a figure's names that has a value. Configs write "none" as null, 0 or -1. */
function optional(config: Config, ...names: string[]): number | undefined {
  for (const field of names) {
    const value = config[field];
    if (value === undefined || value === null || value === 0 || value === -1) continue;
    if (typeof value === 'number' && Number.isSafeInteger(value) && value > 0) return value;
    throw new InputError('config_bad_field', { field });
  }
  return undefined;
}

function required(config: Config, ...names: [string, ...string[]]): number {
  const value = optional(config, ...names);
  if (value === undefined) throw new InputError('config_lacks_field', { field: names[0] });
  return value;
}

/** Reads a Hugging Face `config.json`, already parsed. */
export function architectureOf(file: unknown): Architecture {
  if (!isRecord(file)) throw new InputError('config_lacks_field', { field: 'num_hidden_layers' });
  const outer = isRecord(file.thinker_config) ? file.thinker_config : file;
  const nested = [outer.text_config, outer.llm_config, outer.language_config].find(isRecord);
  const config = { ...DEFAULTS.get((nested ?? outer).model_type), ...(nested ?? outer) };
  const type = wordOf(config.model_type);

  const layers = required(config, 'num_hidden_layers', 'n_layer', 'n_layers', 'num_layers');
  if (layers > MAX_LAYERS) throw new InputError('config_bad_field', { field: 'num_hidden_layers' });
  const hiddenSize = required(config, 'hidden_size', 'n_embd', 'd_model');
  const attentionHeads = required(config, 'num_attention_heads', 'n_head', 'n_heads');
  const unmodelled = type === 'falcon_h1' ? 'model_type' : UNMODELLED.find((field) => config[field]);
  if (unmodelled) throw new InputError('config_not_modelled', { field: unmodelled });

  const slidingWindow =
    config.use_sliding_window === false ? undefined : optional(config, 'sliding_window', 'attention_chunk_size');
  const layerKinds = layerKindsOf(config, layers, slidingWindow !== undefined);
  const mixture = mixtureOf(config, layers);
  const isUngated = UNGATED.test(type);
  const isMultiQuery = config.multi_query === true && !config.new_decoder_architecture;
  const quantization = [file.quantization_config, config.quantization_config].find(isRecord);
  return {
    layers,
    layerKinds,
    hiddenSize,
    attentionHeads,
    kvHeads: isMultiQuery
      ? 1
      : (optional(config, 'num_key_value_heads', 'num_kv_heads', 'multi_query_group_num') ?? attentionHeads),
    headDim:
      optional(config, 'head_dim', 'attention_head_dim', 'kv_channels') ?? Math.ceil(hiddenSize / attentionHeads),
    hasAttentionGate: config.attn_output_gate === true || GATED_ATTENTION.test(type),
    feedForwardSize:
      optional(config, 'intermediate_size_mlp', 'intermediate_size', 'ffn_hidden_size', 'ffn_dim', 'n_inner') ??
      mixture?.expertSize ??
      (isUngated ? 4 * hiddenSize : required(config, 'intermediate_size')),
    feedForwardMatrices: isUngated ? 2 : 3,
    vocabularySize: optional(outer, 'vocab_size') ?? required(config, 'vocab_size', 'padded_vocab_size'),
    // transformers leaves the field out of a file's top level when it is true.
    tiedEmbeddings: (outer.tie_word_embeddings ?? config.tie_word_embeddings ?? !nested) === true,
    weightType: quantization ? weightTypeOf(quantization) : 'bf16',
    onlyExpertsQuantised: type === 'gpt_oss',
    ...lengthsOf(config),
    slidingWindow: layerKinds.includes('sliding') ? (slidingWindow ?? required(config, 'sliding_window')) : undefined,
    mixture,
    latent: latentOf(config),
    state: layerKinds.includes('state') ? stateOf(config, hiddenSize) : undefined,
    visionParameters: isRecord(outer.vision_config) ? visionParametersOf(outer.vision_config, hiddenSize) : undefined,
  };
}

function layerKindsOf(config: Config, layers: number, hasWindow: boolean): LayerKind[] {
  const field = ['layer_types', 'layers_block_type', 'hybrid_override_pattern'].find((name) => config[name]);
  const kinds = field ? listedKinds(config[field], field, layers) : patternedKinds(config, layers, hasWindow);
  if (!kinds.includes('full') && !kinds.includes('sliding'))
    throw new InputError('config_not_modelled', { field: field ?? 'num_hidden_layers' });
  return kinds;
}

function listedKinds(listed: unknown, field: string, layers: number): LayerKind[] {
  const names: unknown[] = typeof listed === 'string' || Array.isArray(listed) ? [...listed] : [];
  if (names.length < layers) throw new InputError('config_bad_field', { field });
  if (!names.every((name) => KINDS.has(name))) throw new InputError('config_not_modelled', { field });
  return names.slice(0, layers).map((name) => KINDS.get(name)!);
}

function patternedKinds(config: Config, layers: number, hasWindow: boolean): LayerKind[] {
  const fullWhere = (isFull: (index: number) => boolean, otherwise: LayerKind): LayerKind[] =>
    Array.from({ length: layers }, (_, index) => (isFull(index) ? 'full' : otherwise));
  const { attn_layer_indices: indices, attn_layer_offset: offset } = config;
  if (Array.isArray(indices)) return fullWhere((index) => indices.includes(index), 'state');
  const period = optional(config, 'attn_layer_period');
  if (period) return fullWhere((index) => index % period === (offset ?? 0), 'state');
  const interval = optional(config, 'full_attention_interval');
  if (interval) return fullWhere((index) => (index + 1) % interval === 0, 'state');
  if (!hasWindow) return fullWhere(() => true, 'full');
  // Llama 4 has a full layer after every three chunked ones.
  const pattern = optional(config, 'sliding_window_pattern') ?? (config.attention_chunk_size ? 4 : undefined);
  if (pattern) return fullWhere((index) => (index + 1) % pattern === 0, 'sliding');
  const leadingFull = optional(config, 'max_window_layers') ?? 0;
  return fullWhere((index) => index < leadingFull, 'sliding');
}

function mixtureOf(config: Config, layers: number): Mixture | undefined {
  const experts = optional(config, 'num_experts', 'n_routed_experts', 'num_local_experts') ?? 1;
  if (experts === 1) return undefined;
  const expertSize = required(config, 'moe_intermediate_size', 'intermediate_size');
  const sharedExperts = optional(config, 'n_shared_experts') ?? (config.model_type === 'llama4_text' ? 1 : 0);
  const step = optional(config, 'decoder_sparse_step', 'interleave_moe_layer_step', 'expert_layer_period') ?? 1;
  const listedDense = Array.isArray(config.mlp_only_layers) ? config.mlp_only_layers.length : 0;
  const leadingDense = optional(config, 'first_k_dense_replace') ?? listedDense;
  return {
    experts,
    expertSize,
    sharedSize:
      optional(
        config,
        'shared_expert_intermediate_size',
        'moe_shared_expert_intermediate_size',
        'shared_intermediate_size',
      ) ?? sharedExperts * expertSize,
    denseLayers: layers - Math.floor(Math.max(0, layers - leadingDense) / step),
  };
}

function latentOf(config: Config): Latent | undefined {
  const kvRank = optional(config, 'kv_lora_rank');
  if (kvRank === undefined) return undefined;
  return {
    kvRank,
    queryRank: optional(config, 'q_lora_rank'),
    ropeDim: required(config, 'qk_rope_head_dim'),
    plainDim: required(config, 'qk_nope_head_dim'),
    valueDim: required(config, 'v_head_dim'),
    indexDim: optional(config, 'index_head_dim'),
  };
}

function stateOf(config: Config, hiddenSize: number): State {
  const isFloat32 = (config.mamba_ssm_dtype ?? config.mamba_ssm_cache_dtype) === 'float32';
  const depth = optional(config, 'mamba_d_state', 'ssm_state_size');
  if (depth === undefined) {
    const keyDim = required(config, 'linear_key_head_dim');
    const innerSize = required(config, 'linear_num_value_heads') * required(config, 'linear_value_head_dim');
    const convolutionChannels = 2 * required(config, 'linear_num_key_heads') * keyDim + innerSize;
    const convolutionKernel = required(config, 'linear_conv_kernel_dim');
    return { innerSize, convolutionChannels, convolutionKernel, depth: keyDim, isFloat32 };
  }
  const heads = optional(config, 'mamba_num_heads');
  const innerSize = heads ? heads * required(config, 'mamba_head_dim') : hiddenSize * required(config, 'mamba_expand');
  // The first Mamba has no groups, and convolves its inner channels alone.
  const convolutionChannels = innerSize + 2 * (optional(config, 'mamba_n_groups', 'n_groups') ?? 0) * depth;
  const convolutionKernel = required(config, 'mamba_d_conv', 'conv_kernel');
  return { innerSize, convolutionChannels, convolutionKernel, depth, isFloat32 };
}

/** The encoder's blocks, and in Qwen's models the mergers that turn four patches into a token. */
function visionParametersOf(config: Config, textSize: number): number | undefined {
  const depth = optional(config, 'depth', 'num_hidden_layers');
  const size = optional(config, 'embed_dim', 'hidden_size');
  if (!depth || !size) return undefined;
  const matrices = config.hidden_act === 'silu' ? 3 : 2;
  const blocks = depth * size * (4 * size + matrices * (optional(config, 'intermediate_size') ?? 4 * size));
  const merged = size * (optional(config, 'spatial_merge_size') ?? 0) ** 2;
  const mergers = 1 + (Array.isArray(config.deepstack_visual_indexes) ? config.deepstack_visual_indexes.length : 0);
  return blocks + mergers * merged * (merged + textSize);
}

function lengthsOf(config: Config): Pick<Architecture, 'window' | 'rotaryPositions'> {
  const positions = optional(config, 'max_position_embeddings', 'n_positions', 'seq_length', 'max_seq_len');
  if (!positions) return { rotaryPositions: 0 };
  const listed = [config.rope_scaling, config.rope_parameters].find(isRecord) ?? {};
  const rope = isRecord(listed.full_attention) ? listed.full_attention : listed;
  const factorFor = (type: string): number =>
    (rope.rope_type ?? rope.type) === type && typeof rope.factor === 'number' && rope.factor > 1 ? rope.factor : 1;
  // Some files give the length before YaRN scaling, and leave the multiplying to the server.
  const native = optional(rope, 'original_max_position_embeddings') ?? positions;
  const window = Math.max(positions, Math.floor(native * factorFor('yarn')));
  // Gemma's sliding layers have a table of their own.
  const tables = factorFor('linear') + (config.model_type === 'gemma3_text' ? 1 : 0);
  const share = typeof config.partial_rotary_factor === 'number' ? config.partial_rotary_factor : 1;
  return { window, rotaryPositions: window * tables * share };
}

function weightTypeOf(quantization: Config): WeightType {
  const [group] = isRecord(quantization.config_groups) ? Object.values(quantization.config_groups) : [];
  const groupBits = isRecord(group) && isRecord(group.weights) ? group.weights.num_bits : undefined;
  const bits = quantization.bits ?? quantization.w_bit ?? groupBits ?? (quantization.load_in_4bit ? 4 : undefined);
  if (typeof bits === 'number') return bits <= 4 ? 'int4' : bits <= 8 ? 'fp8' : 'bf16';
  return /fp4|awq|gptq|int4/i.test(`${quantization.quant_method} ${quantization.quant_algo}`) ? 'int4' : 'fp8';
}
