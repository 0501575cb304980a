import { expect, test } from 'vitest';
import { problemFrom } from '../testing/engine';
import { findSizedModel, KNOWN_MODELS, modelOfConfig } from './known-models';

test.each([
  ['qwen3:8b', 36, 40_960, 'bf16'],
  ['Qwen3-4B-Thinking-2507-FP8', 36, 262_144, 'fp8'],
  ['cpatonn/Qwen3-Coder-30B-A3B-Instruct-GPTQ-4bit', 48, 262_144, 'int4'],
  ['Qwen/Qwen2.5-14B-Instruct-GPTQ-Int8', 48, 32_768, 'fp8'],
  ['RedHatAI/Meta-Llama-3.1-8B-Instruct-quantized.w4a16', 32, 131_072, 'int4'],
  ['/cache/models--google--gemma-3-27b-it/snapshots/005ad34/', 62, 131_072, 'bf16'],
  ['D:\\models\\qwen3.6_27B', 64, 262_144, 'bf16'],
  ['deepseek-ai/DeepSeek-V3-0324', 61, 163_840, 'fp8'],
  ['unsloth/gpt-oss-20b-BF16', 24, 131_072, 'bf16'],
])('%s is found', (name, layers, window, weightType) => {
  expect(findSizedModel(name)).toMatchObject({ window, architecture: { layers, weightType } });
});

test('a near name is not guessed at', () => {
  const near = ['Qwen3-7B', 'Qwen3.5-8B', 'DeepSeek-V3.2', 'Llama-3-8B', 'gemma-3-1b-it', 'fp8', ''];
  expect(near.filter((name) => findSizedModel(name))).toEqual([]);
});

test('every listed model is found as itself', () => {
  expect(KNOWN_MODELS.map(({ id }) => findSizedModel(id))).toEqual(KNOWN_MODELS);
});

test('a config.json is read as Python writes it', () => {
  const text =
    '\ufeff{"n_layer": 2, "n_embd": 8, "n_head": 2, "n_inner": 16, "vocab_size": 9, "limit": [0.0,\n Infinity]}';
  expect(modelOfConfig('x', text).architecture.layers).toBe(2);
  expect(['{"n_layer": 2', '', '[]'].map((bad) => problemFrom(() => modelOfConfig('x', bad)).code)).toEqual([
    'bad_json',
    'empty_input',
    'config_lacks_field',
  ]);
});
