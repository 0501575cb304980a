import type { AssembledCase } from '../case/case';
import type { Task } from '../case/codes';
import type { Model } from '../case/models';
import { BLOCK_LAYERS, CAP_OF_LAYER, CAPS, inputRoom, type Plan } from '../case/plan';
import type { Policies } from '../case/policies';
import type { Budget, Prompt } from '../case/prompt';
import { taskNamed, THINKING_TASKS } from '../case/tasks';

export interface Settings extends Pick<
  Plan,
  'window' | 'thinking' | 'task' | 'output_reserve' | 'thinking_reserve' | 'thinking_budget' | 'margin' | 'caps'
> {
  /** The most input that fits. */
  room: number;
  resultMax?: number;
  sampling: Record<string, number>;
  /** Undefined when the prompt reserves nothing for the answer: the server then allows all the room that is left. */
  maxTokensFor(inputTokens: number): number | undefined;
}

/** What Qwen recommends for each mode. Greedy decoding makes thinking loop. */
const THINKING_SAMPLING = { temperature: 0.6, top_p: 0.95, top_k: 20, min_p: 0 };
const PLAIN_SAMPLING = { temperature: 0.7, top_p: 0.8, top_k: 20, min_p: 0 };

export const SOFT_SWITCH = /(?<![\w/.-])\/(no_)?think(?![\w/-])/g;

/** Qwen's `/think` or `/no_think` in the question. The last one counts. */
export function softSwitch(question: string): boolean | undefined {
  const switches = question.match(SOFT_SWITCH);
  return switches ? switches.at(-1) === '/think' : undefined;
}

export function isThinkingByTask({ thinking }: AssembledCase, prompt: Pick<Prompt, 'thinking'>): boolean {
  return thinking === undefined ? !!prompt.thinking?.enable_for_tasks?.length : thinking === 'by_task';
}

/** `classify` is asked only when nothing else settles it. Until it has an answer, the prompt's default holds. */
function thinkingOf(
  subject: AssembledCase,
  prompt: Prompt,
  model: Model,
  classify: () => Task | undefined,
): Pick<Plan, 'thinking' | 'task'> {
  if (model.template !== 'hybrid') return { thinking: model.template === 'thinking' };
  const chosen = softSwitch(subject.question) ?? (subject.thinking === 'by_task' ? undefined : subject.thinking);
  if (chosen !== undefined) return { thinking: chosen };
  const task = isThinkingByTask(subject, prompt) ? classify() : undefined;
  if (!task) return { thinking: prompt.thinking?.default_enabled ?? false };
  const named = prompt.thinking?.enable_for_tasks;
  return { thinking: (named?.length ? named.map(taskNamed) : THINKING_TASKS).includes(task), task };
}

/** A dynamic share's maximum replaces the prompt's cap, and the case's own cap replaces both. */
function budgetOf(subject: AssembledCase, prompt: Prompt, policies: Policies): Budget {
  const maxima: Budget = {};
  for (const layer of policies.allocation === 'dynamic' ? BLOCK_LAYERS : []) {
    const max = policies.shares?.[layer]?.max;
    if (max !== undefined) maxima[CAP_OF_LAYER[layer]] = max;
  }
  return { ...prompt.budget, ...maxima, ...subject.budget };
}

/** The window, reserves and caps in force: the case's own, or else the prompt's. */
export function settingsOf(
  subject: AssembledCase,
  prompt: Prompt,
  policies: Policies,
  model: Model,
  classify: () => Task | undefined,
): Settings {
  const budget = budgetOf(subject, prompt, policies);
  const { thinking, task } = thinkingOf(subject, prompt, model, classify);
  const enforced = prompt.thinking?.budget_tokens;
  const thinkingReserve = thinking ? (budget.thinking_reserve ?? enforced ?? 0) : 0;
  const terms = {
    window: subject.window ?? model.window,
    output_reserve: (budget.response_reserve ?? 0) + thinkingReserve,
    margin: budget.margin ?? 0,
  };
  const takesRemainder = policies.output === 'remainder';
  const lastToken = terms.window - Math.max(terms.margin, policies.boundary);
  const caps = policies.stuff ? [] : CAPS.filter((cap) => typeof budget[cap] === 'number');
  return {
    ...terms,
    thinking,
    task,
    thinking_reserve: thinkingReserve,
    thinking_budget: thinking && enforced !== undefined ? Math.min(enforced, thinkingReserve) : undefined,
    caps: Object.fromEntries(caps.map((cap) => [cap, budget[cap]])),
    room: Math.min(inputRoom(terms), takesRemainder ? lastToken - 1 : Infinity),
    resultMax: policies.stuff ? undefined : (budget.tool_result_max ?? undefined),
    // A loaded model gets the server's defaults, which come from its own generation_config.json.
    sampling: model.isLoaded ? {} : thinking ? THINKING_SAMPLING : PLAIN_SAMPLING,
    maxTokensFor: (input) =>
      takesRemainder ? Math.max(1, lastToken - input) : budget.response_reserve ? terms.output_reserve : undefined,
  };
}
