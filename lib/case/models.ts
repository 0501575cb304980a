import type { Architecture } from './architecture';
import { QWEN3_SIZES } from './qwen3-sizes';
import type { Plan } from './plan';
import { InputError, type Place, type Problem } from './input-error';

/** `hybrid` thinks or not on request; the 2507 models are made for one mode each. */
export type TemplateVariant = 'hybrid' | 'instruct' | 'thinking';

export interface ThinkMarkers {
  open: string;
  close: string;
}

export interface Markers {
  /** Absent for a model that never thinks. */
  think?: ThinkMarkers;
  /** Those that open and end turns. */
  turn: string[];
}

export interface Model {
  id: string;
  template: TemplateVariant;
  /** What vLLM takes for `max_model_len` when it is not given. */
  window: number;
  /** Longer windows that Qwen supports through YaRN scaling of the native 32,768. */
  yarnWindows: number[];
  /** Absent for a loaded model with no usable config.json. */
  architecture?: Architecture;
  /** Why its config.json, if it has one, is not usable. */
  architectureProblem?: Problem;
  /** Whether it thinks when the request does not say. */
  thinksByDefault: boolean;
  markers: Markers;
  /** What stands between `<tool_call>` tags. Absent when it calls tools in another way, or not at all. */
  toolCallStyle?: 'json' | 'xml';
  isLoaded?: boolean;
  hasCustomTemplate?: boolean;
}

export const THINK_TAGS: ThinkMarkers = { open: '<think>', close: '</think>' };
const QWEN3 = {
  markers: { think: THINK_TAGS, turn: ['<|im_start|>', '<|im_end|>', '<|endoftext|>'] },
  toolCallStyle: 'json',
  thinksByDefault: true,
} satisfies Partial<Model>;

export const MODELS: Model[] = [...QWEN3_SIZES].flatMap(([size, architecture]) => {
  const id = `Qwen/Qwen3-${size}`;
  const yarnWindows = ['0.6B', '1.7B'].includes(size) ? [] : [65_536, 131_072];
  const hybrid: Model = { ...QWEN3, id, template: 'hybrid', window: 40_960, yarnWindows, architecture };
  if (!['4B', '30B-A3B', '235B-A22B'].includes(size)) return [hybrid];
  const revised = { ...QWEN3, window: 262_144, yarnWindows: [], architecture };
  return [
    hybrid,
    { ...revised, id: `${id}-Instruct-2507`, template: 'instruct', thinksByDefault: false },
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

export const isSameModel = (a: string, b: string): boolean => keyOf(a) === keyOf(b);

/** Finds a built-in model by Hub id, folder path or bare name, in any letter case. */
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

/** The model that a plan was counted with, built in or not. */
export const modelOf = ({ model, model_details }: Pick<Plan, 'model' | 'model_details'>): Model =>
  model_details ?? requireModel(model);

export const detailsOf = (model: Model): Plan['model_details'] =>
  model.isLoaded || model.hasCustomTemplate ? model : undefined;
