import { isImported, type Case } from '../case/case';
import type { Plan } from '../case/plan';
import type { PromptTokens } from '../chat/prompt-tokens';
import type { Tokenizer } from '../tokenizer/tokenizer';
import type { Denial } from './access';
import type { Counter } from './counter';
import type { HelperCall } from './helpers';
import type { ImportedBlock } from './imported-blocks';
import { ModelShelf, NO_STORE } from './model-shelf';
import { planAssembled } from './plan-assembled';
import { planImported } from './plan-imported';
import type { PromptLibrary } from './prompts';
import type { Rendered } from './render-imported';
import { toolsFor, type Tools } from './tools';

/** Its own tools are the built-in models'. A plan's are in its `counter`. */
export interface Engine extends Tools {
  prompts: PromptLibrary;
  models: ModelShelf;
}

export interface Planned {
  plan: Plan;
  counter: Counter;
  /** What the model would see, also when the plan is not ready. */
  prompt: PromptTokens;
  /** For the local view only. Never part of the plan. */
  denied: Denial[];
  /** The helper steps that have yet to be run. The later ones may change once the first has its answer. */
  calls: HelperCall[];
  /** What was read of an imported request. */
  imported?: Rendered & { blocks: ImportedBlock[] };
}

export function createEngine(tokenizer: Tokenizer, prompts: PromptLibrary, store = NO_STORE): Engine {
  const tools = toolsFor(tokenizer);
  return { ...tools, prompts, models: new ModelShelf(tools, store) };
}

/**
 * Plans a case. The same case, prompts and model always give the same plan. A model that is not built in must have
 * been loaded, which `engine.models.whenReady` sees to.
 */
export function planCase(subject: Case, engine: Engine): Planned {
  return isImported(subject) ? planImported(subject, engine) : planAssembled(subject, engine);
}
