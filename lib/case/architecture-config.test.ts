import { expect, test } from 'vitest';
import { problemFrom } from '../testing/engine';
import { architectureOf } from './architecture-config';

const BASE = {
  num_hidden_layers: 6,
  hidden_size: 512,
  num_attention_heads: 8,
  intermediate_size: 1024,
  vocab_size: 1000,
};
const read = (more) => architectureOf({ ...BASE, ...more });
const kinds = (more) => read(more).layerKinds.join(' ');
const MAMBA = { mamba_d_state: 16, mamba_expand: 2, mamba_d_conv: 4 };

test('what a config leaves out follows from the rest', () => {
  expect(read({ head_dim: null })).toMatchObject({ headDim: 64, kvHeads: 8, tiedEmbeddings: true, weightType: 'bf16' });
  expect(
    architectureOf({ model_type: 'gpt2', n_layer: 12, n_embd: 768, n_head: 12, n_positions: 1024, vocab_size: 50_257 }),
  ).toMatchObject({ feedForwardSize: 3072, feedForwardMatrices: 2, window: 1024 });
});

test('a nested config is read, with the defaults that Gemma’s leaves out', () => {
  const text_config = {
    model_type: 'gemma3_text',
    num_hidden_layers: 34,
    hidden_size: 2560,
    intermediate_size: 10_240,
    sliding_window: 1024,
  };
  const found = architectureOf({
    text_config,
    vision_config: { num_hidden_layers: 27, hidden_size: 1152, intermediate_size: 4304 },
  });
  expect(found).toMatchObject({ kvHeads: 4, headDim: 256, slidingWindow: 1024, tiedEmbeddings: true, window: 131_072 });
  expect(found.layerKinds.filter((kind) => kind === 'full')).toHaveLength(5);
  expect(found.visionParameters / 1e6).toBeCloseTo(411, 0);
});

test.each([
  [{ sliding_window: 128, use_sliding_window: false }, 'full full full full full full'],
  [{ sliding_window: 128 }, 'sliding sliding sliding sliding sliding sliding'],
  [{ sliding_window: 128, use_sliding_window: true, max_window_layers: 4 }, 'full full full full sliding sliding'],
  [{ sliding_window: 128, model_type: 'gemma2' }, 'sliding full sliding full sliding full'],
  [{ ...MAMBA, attn_layer_period: 3, attn_layer_offset: 1 }, 'state full state state full state'],
  [{ ...MAMBA, attn_layer_indices: [5] }, 'state state state state state full'],
  [{ ...MAMBA, hybrid_override_pattern: 'M-M*-E' }, 'state none state full none none'],
])('%j gives the layers %s', (more, expected) => expect(kinds(more)).toBe(expected));

test('a mixture counts its shared experts and its dense layers', () => {
  const { mixture } = read({
    n_routed_experts: 64,
    moe_intermediate_size: 128,
    n_shared_experts: 2,
    first_k_dense_replace: 1,
  });
  expect(mixture).toEqual({ experts: 64, expertSize: 128, sharedSize: 256, denseLayers: 1 });
});

test.each([
  [{ quant_method: 'fp8' }, 'fp8'],
  [{ quant_method: 'gptq', bits: 8 }, 'fp8'],
  [{ quant_method: 'awq', bits: 4 }, 'int4'],
  [{ quant_method: 'modelopt', quant_algo: 'NVFP4' }, 'int4'],
  [{ quant_method: 'compressed-tensors', config_groups: { group_0: { weights: { num_bits: 4 } } } }, 'int4'],
])('%j is %s', (quantization_config, type) => expect(read({ quantization_config }).weightType).toBe(type));

test('YaRN lengthens the window once', () => {
  const rope_scaling = { rope_type: 'yarn', factor: 4, original_max_position_embeddings: 1024 };
  expect([1024, 4096].map((length) => read({ rope_scaling, max_position_embeddings: length }).window)).toEqual([
    4096, 4096,
  ]);
});

test.each([
  [{ hidden_size: undefined }, 'config_lacks_field', 'hidden_size'],
  [{ kv_lora_rank: 512 }, 'config_lacks_field', 'qk_rope_head_dim'],
  [{ full_attention_interval: 2 }, 'config_lacks_field', 'linear_key_head_dim'],
  [{ num_attention_heads: 'eight' }, 'config_bad_field', 'num_attention_heads'],
  [{ num_hidden_layers: 1e9 }, 'config_bad_field', 'num_hidden_layers'],
  [{ layer_types: ['full_attention'] }, 'config_bad_field', 'layer_types'],
  [{ layer_types: Array(6).fill('conv') }, 'config_not_modelled', 'layer_types'],
  [{ num_kv_shared_layers: 2 }, 'config_not_modelled', 'num_kv_shared_layers'],
])('%j is refused, by the field’s name', (more, code, field) => {
  expect(problemFrom(() => read(more))).toMatchObject({ code, params: { field } });
});
