import type { Denial } from '../assembly/access';
import { planCase, type Engine } from '../assembly/engine';
import { isImported, type Case } from '../case/case';
import type { Plan } from '../case/plan';
import type { Prompt } from '../case/prompt';
import type { PromptTokens } from '../chat/prompt-tokens';
import type { FactFinder } from '../diagnosis/facts';
import { findingsOf, type Finding } from '../diagnosis/findings';
import { blockViews, type BlockView } from './block-views';

/** All that the workbench shows of one case. */
export interface Inspection {
  plan: Plan;
  prompt: PromptTokens;
  blocks: BlockView[];
  denied: Denial[];
  findings: Finding[];
  /** The prompt file's own values, under the case's overrides. Absent for an imported request. */
  defaults?: Prompt;
  /** The model name in the request. */
  sentModel?: string;
}

export function inspect(subject: Case, engine: Engine, finder: FactFinder): Inspection {
  const planned = planCase(subject, engine);
  const { plan, prompt, denied, imported } = planned;
  return {
    plan,
    prompt,
    denied,
    blocks: blockViews(subject, planned),
    findings: findingsOf(subject, planned, engine, finder),
    defaults: isImported(subject) ? undefined : engine.prompts.resolve(subject.prompt).prompt,
    sentModel: isImported(subject) ? imported?.model : (subject.served_as ?? subject.model),
  };
}
