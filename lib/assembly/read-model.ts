// A model's files to what counts for it.
import * as z from 'zod';
import { isRecord } from '../case/fields';
import { InputError } from '../case/input-error';
import type { ModelFile, ModelFiles } from '../case/model-files';
import type { Model } from '../case/models';
import type { Notice } from '../case/plan';
import type { ImageRule } from '../chat/images';
import { asRebuilt, definitionSchema, tokenizerConfigSchema, withConfig } from '../tokenizer/definition';
import type { Definition, TokenizerConfig } from '../tokenizer/definition';
import { isQwen3Vocabulary } from '../tokenizer/qwen3-fingerprint';
import type { Tokenizer } from '../tokenizer/tokenizer';
import { architectureIn, hasOwnRenderer, imageRuleIn, keepsTokenizerFile, windowIn } from './model-config';
import { toolsFor, type Tools } from './tools';

export interface LoadedModel {
  facts: Pick<Model, 'id' | 'window' | 'yarnWindows' | 'architecture' | 'architectureProblem' | 'isLoaded'>;
  tools: Tools;
  /** The tokenizer as its file has it, where transformers 5 builds it otherwise. */
  otherTokenizer?: Tokenizer;
  tokenizedBy: 'built_in' | 'wasm' | 'transformers';
  templates: { usual?: string; withTools?: string };
  specialTokens: Record<string, string>;
  /** Undefined when there is no config.json to say. */
  hasVision?: boolean;
  imageRule?: ImageRule;
  notices: Notice[];
}

/** For a model whose files state none. A notice says so. */
const STAND_IN_WINDOW = 8192;
const objectSchema = z.record(z.string(), z.unknown());

function read<Schema extends z.ZodType>(files: ModelFiles, file: ModelFile, schema: Schema): z.output<Schema> {
  try {
    // Python writes Infinity and NaN into JSON files.
    const text = (files[file] ?? '{}').replace(/^\ufeff/, '');
    return schema.parse(
      JSON.parse(file === 'config.json' ? text.replace(/-?\b(?:Infinity|NaN)\b(?!")/g, 'null') : text),
    );
  } catch (error) {
    const detail = error instanceof z.ZodError ? error.issues[0]!.path.join('.') || 'none' : 'not_json';
    throw new InputError('bad_model_file', { file, detail });
  }
}

/** A template in a file of its own outranks the configuration's. */
function templatesIn(files: ModelFiles, { chat_template: given }: TokenizerConfig): LoadedModel['templates'] {
  const own = files['chat_template.jinja'];
  if (own !== undefined) return { usual: own };
  const ofProcessor = read(
    files,
    'chat_template.json',
    z.object({ chat_template: z.string().optional() }),
  ).chat_template;
  const named = (wanted: string): string | undefined =>
    Array.isArray(given) ? given.find(({ name }) => name === wanted)?.template : (given ?? undefined);
  // vLLM takes the processor's only for a request without tools.
  return { usual: ofProcessor ?? named('default'), withTools: named('tool_use') ?? named('default') };
}

function specialTokensIn(config: Record<string, unknown>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(config).flatMap(([name, token]) => {
      const text = isRecord(token) ? token.content : token;
      return name.endsWith('_token') && typeof text === 'string' ? [[name, text]] : [];
    }),
  );
}

async function tokenizerOf(
  definition: Definition,
  builtIn: Tools,
  readWasm: () => Promise<Uint8Array>,
): Promise<Pick<LoadedModel, 'tools' | 'tokenizedBy'>> {
  if (isQwen3Vocabulary(definition)) return { tools: builtIn, tokenizedBy: 'built_in' };
  const { buildTokenizer } = await import('../tokenizer/build').catch(() => {
    throw new InputError('app_unreachable');
  });
  const wasm = await readWasm();
  try {
    const { tokenizer, usesWasm } = buildTokenizer(definition, wasm);
    return { tools: toolsFor(tokenizer), tokenizedBy: usesWasm ? 'wasm' : 'transformers' };
  } catch (error) {
    throw new InputError('tokenizer_unusable', { detail: (error as Error).message.slice(0, 200) });
  }
}

export async function readModel(
  id: string,
  files: ModelFiles,
  builtIn: Tools,
  readWasm: () => Promise<Uint8Array>,
): Promise<LoadedModel> {
  if (files['tokenizer.json'] === undefined) throw new InputError('no_tokenizer_file', { model: id });
  const settings = read(files, 'tokenizer_config.json', tokenizerConfigSchema);
  const config = read(files, 'config.json', objectSchema);
  const hasConfig = files['config.json'] !== undefined;
  const window = windowIn(config, settings.model_max_length);
  const templates = templatesIn(files, settings);
  const specialTokens = specialTokensIn({ ...read(files, 'special_tokens_map.json', objectSchema), ...settings });

  const asWritten = withConfig(read(files, 'tokenizer.json', definitionSchema), settings);
  const rebuilt = keepsTokenizerFile(config) ? undefined : asRebuilt(asWritten, settings);

  const notices: Notice[] = [];
  if (!window) notices.push({ code: 'window_unstated', severity: 'warning', params: { window: STAND_IN_WINDOW } });
  if (hasOwnRenderer(config)) notices.push({ code: 'own_renderer', severity: 'note', params: {} });
  if (files['tokenizer_config.json'] === undefined)
    notices.push({ code: 'no_tokenizer_config', severity: 'warning', params: {} });
  return {
    facts: {
      id,
      isLoaded: true,
      window: window ?? STAND_IN_WINDOW,
      yarnWindows: [],
      ...architectureIn(hasConfig ? config : undefined),
    },
    ...(await tokenizerOf(rebuilt ?? asWritten, builtIn, readWasm)),
    otherTokenizer: rebuilt && (await tokenizerOf(asWritten, builtIn, readWasm)).tools.tokenizer,
    templates,
    specialTokens,
    hasVision: hasConfig ? isRecord(config.vision_config) : undefined,
    imageRule: imageRuleIn(config, read(files, 'preprocessor_config.json', objectSchema)),
    notices,
  };
}
