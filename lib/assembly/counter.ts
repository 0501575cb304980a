// A case's model, with the template and the tokenizer that count for it.
import { isImported, type Case } from '../case/case';
import { InputError, placing } from '../case/input-error';
import { requireModel, type Model } from '../case/models';
import type { Notice } from '../case/plan';
import { ChatTemplate } from '../chat/chat-template';
import type { ChatFormat } from '../chat/conversation';
import { Qwen3ChatMl } from '../chat/qwen3-chatml';
import { TemplateFormat, type Templates } from '../chat/template-format';
import { traitsOf, type Traits } from '../chat/template-traits';
import { plainText, type SourcedText } from '../chat/text';
import { BoundedCache } from '../tokenizer/bounded-cache';
import type { Tokenizer } from '../tokenizer/tokenizer';
import type { Engine } from './engine';
import type { LoadedModel } from './read-model';
import type { Tools } from './tools';

export interface Counter extends Tools {
  model: Model;
  format: ChatFormat;
  /** What the reader should know about the count of the text that was rendered last. */
  caveats(text: SourcedText): Notice[];
}

const QWEN3_SPECIAL_TOKENS = { eos_token: '<|im_end|>', pad_token: '<|endoftext|>' };
const TEMPLATE_CACHE_CHARS = 200_000;

type Compiled = Traits & { templates: Templates };
const compiled = new WeakMap<object, BoundedCache<Compiled>>();

function compile(
  usual: string,
  withTools: string | undefined,
  loaded: LoadedModel | undefined,
  tokenizer: Tokenizer,
): Compiled {
  const owner = loaded ?? tokenizer;
  const cache = compiled.get(owner) ?? compiled.set(owner, new BoundedCache(TEMPLATE_CACHE_CHARS)).get(owner)!;
  const known = cache.get(usual);
  if (known) return known;
  const tokens = loaded?.specialTokens ?? QWEN3_SPECIAL_TOKENS;
  const templates = {
    usual: new ChatTemplate(usual, tokens),
    withTools: withTools === undefined || withTools === usual ? undefined : new ChatTemplate(withTools, tokens),
  };
  return cache.set(usual, { templates, ...traitsOf(templates.usual, [...tokenizer.markers.keys()], tokens.eos_token) });
}

/** The tokenizer of a plan's model. Throws, as planning does, if the model has yet to be loaded. */
export function tokenizerFor(name: string, engine: Engine): Tokenizer {
  const loaded = engine.models.find(name);
  if (!loaded) requireModel(name);
  return (loaded?.tools ?? engine).tokenizer;
}

export function counterFor(name: string, subject: Case, engine: Engine): Counter {
  const loaded = engine.models.find(name);
  const { tokenizer, meter, neutraliser, extractor, results } = loaded?.tools ?? engine;
  const tools = { tokenizer, meter, neutraliser, extractor, results };
  const custom = subject.chat_template?.trim() ? subject.chat_template : undefined;
  if (!loaded && custom === undefined) {
    const model = requireModel(name);
    return { ...tools, model, format: new Qwen3ChatMl(model.template), caveats: () => [] };
  }

  const facts = loaded?.facts ?? requireModel(name);
  const { usual, withTools } = custom === undefined ? loaded!.templates : { usual: custom, withTools: undefined };
  if (usual === undefined) throw new InputError('no_chat_template', { model: facts.id }, { path: ['model'] });
  const { templates, imagePlaceholder, ...traits } = placing(
    () => ({ path: [custom === undefined ? 'model' : 'chat_template'] }),
    () => compile(usual, withTools, loaded, tokenizer),
  );
  const hasVision = loaded && (loaded.hasVision ?? imagePlaceholder !== undefined);
  const format = new TemplateFormat(
    templates,
    hasVision ? { placeholder: imagePlaceholder, rule: loaded.imageRule } : undefined,
    isImported(subject) ? subject.logged?.at : subject.now,
  );
  const hasWindow = (subject.window ?? (isImported(subject) ? subject.logged?.window : undefined)) !== undefined;
  return {
    ...tools,
    format,
    model: { ...facts, ...traits, hasCustomTemplate: custom !== undefined },
    caveats: (text) => [
      ...format.doubts,
      ...(loaded?.notices.filter(({ code }) => code !== 'window_unstated' || !hasWindow) ?? []),
      ...(loaded?.otherTokenizer ? disagreement(plainText(text), tokenizer, loaded.otherTokenizer) : []),
    ],
  };
}

function disagreement(text: string, ours: Tokenizer, other: Tokenizer): Notice[] {
  const [a, b] = [ours.tokenize(text).ids, other.tokenize(text).ids];
  return a.length === b.length && a.every((id, index) => id === b[index])
    ? []
    : [{ code: 'tokenizers_differ', severity: 'note', params: { ours: a.length, other: b.length } }];
}
