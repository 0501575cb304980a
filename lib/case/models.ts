import { QWEN3_SIZES, type Architecture } from './architecture';
import { InputError, type Place } from './input-error';

/** `hybrid` thinks or not on request; the 2507 models are made for one mode each. */
export type TemplateVariant = 'hybrid' | 'instruct' | 'thinking';

export interface Model {
  id: string;
  template: TemplateVariant;
  /** What vLLM takes for `max_model_len` when it is not given. */
  window: number;
  /** Longer windows that Qwen supports through YaRN scaling of the native 32,768. */
  yarnWindows: number[];
  architecture: Architecture;
}

export const MODELS: Model[] = [...QWEN3_SIZES].flatMap(([size, architecture]) => {
  const id = `Qwen/Qwen3-${size}`;
  const yarnWindows = ['0.6B', '1.7B'].includes(size) ? [] : [65_536, 131_072];
  const hybrid: Model = { id, template: 'hybrid', window: 40_960, yarnWindows, architecture };
  if (!['4B', '30B-A3B', '235B-A22B'].includes(size)) return [hybrid];
  const revised = { window: 262_144, yarnWindows: [], architecture };
  return [
    hybrid,
    { ...revised, id: `${id}-Instruct-2507`, template: 'instruct' },
    { ...revised, id: `${id}-Thinking-2507`, template: 'thinking' },
  ];
});

/** Counts a log that names no model of ours. */
export const DEFAULT_MODEL = 'Qwen/Qwen3-8B';

export const shortName = (id: string): string => id.replace(/\/+$/, '').split('/').at(-1)!;

/** Quantised builds share their base model's tokenizer, template and KV cache. */
const QUANTISATION = /(-(fp8|bf16|awq|gptq|gguf|mlx|int[48]|[48]bit|w\da\d+|nvfp4|dynamic))+$/;

const keyOf = (name: string): string =>
  shortName(name.trim())
    .toLowerCase()
    .replace(/[:_\s]/g, '-')
    .replace(QUANTISATION, '');
const BY_KEY = new Map(MODELS.map((model) => [keyOf(model.id), model]));

/** Finds a model by Hub id, folder path or bare name, in any letter case. */
export function findModel(name: string): Model | undefined {
  return BY_KEY.get(keyOf(name));
}

export function requireModel(name: string, place: Place = { path: ['model'] }): Model {
  const model = findModel(name);
  if (model) return model;
  throw new InputError(
    'unknown_model',
    { model: name, known: MODELS.map(({ id }) => shortName(id)).join(', ') },
    place,
  );
}
