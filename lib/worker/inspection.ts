import type { Denial } from '../assembly/access';
import { planCase, type Engine } from '../assembly/engine';
import { isImported, type Case } from '../case/case';
import type { Outcome } from '../case/logged';
import type { Plan } from '../case/plan';
import { hasDigest } from '../case/plan-digest';
import type { Prompt } from '../case/prompt';
import type { PromptTokens } from '../chat/prompt-tokens';
import type { Finding } from '../diagnosis/examination';
import type { FactFinder } from '../diagnosis/facts';
import { findingsOf } from '../diagnosis/findings';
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
  /** The request is still the one that got the logged reply. */
  isAsLogged: boolean;
}

/** What came of the run that is shown, and the digest of its plan. */
export interface Ran {
  digest: string | undefined;
  outcome: Outcome;
}

export function inspect(subject: Case, engine: Engine, finder: FactFinder, ran?: Ran): Inspection {
  const planned = planCase(subject, engine);
  const { plan, prompt, denied, imported } = planned;
  return {
    plan,
    prompt,
    denied,
    isAsLogged: imported?.outcome !== undefined,
    blocks: blockViews(subject, planned),
    findings: findingsOf(subject, planned, engine, finder, hasDigest(plan, ran?.digest) ? ran?.outcome : undefined),
    defaults: isImported(subject) ? undefined : engine.prompts.resolve(subject.prompt).prompt,
    sentModel: isImported(subject) ? imported?.request.model : (subject.served_as ?? subject.model),
  };
}
