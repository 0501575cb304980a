import { isImported, type Case } from '../case/case';
import type { Plan } from '../case/plan';
import type { PromptTokens } from '../chat/prompt-tokens';
import { Extractor } from '../relevance/extract';
import { ResultWriter } from '../results/result-writer';
import type { Tokenizer } from '../tokenizer/tokenizer';
import type { Denial } from './access';
import type { HelperCall } from './helpers';
import type { ImportedBlock } from './imported-blocks';
import { IncrementalMeter, type Meter } from './meter';
import { Neutraliser } from './neutraliser';
import { planAssembled } from './plan-assembled';
import { planImported } from './plan-imported';
import type { PromptLibrary } from './prompts';
import type { Rendered } from './render-imported';

export interface Engine {
  tokenizer: Tokenizer;
  meter: Meter;
  prompts: PromptLibrary;
  neutraliser: Neutraliser;
  extractor: Extractor;
  results: ResultWriter;
}

export interface Planned {
  plan: Plan;
  /** What the model would see, also when the plan is not ready. */
  prompt: PromptTokens;
  /** For the local view only. Never part of the plan. */
  denied: Denial[];
  /** The helper steps that have yet to be run. The later ones may change once the first has its answer. */
  calls: HelperCall[];
  /** What was read of an imported request. */
  imported?: Rendered & { blocks: ImportedBlock[] };
}

export function createEngine(tokenizer: Tokenizer, prompts: PromptLibrary): Engine {
  const neutraliser = new Neutraliser(tokenizer.markers);
  // A line break follows a result, and may merge with its end.
  const results = new ResultWriter((text) => tokenizer.count(`${neutraliser.clean(text, () => undefined)}\n`));
  return {
    tokenizer,
    prompts,
    neutraliser,
    results,
    meter: new IncrementalMeter(tokenizer),
    extractor: new Extractor(tokenizer),
  };
}

/** Plans a case. The same case and prompts always give the same plan. */
export function planCase(subject: Case, engine: Engine): Planned {
  return isImported(subject) ? planImported(subject, engine.tokenizer) : planAssembled(subject, engine);
}
