// Runs the helper steps that a plan is waiting for. A step that fails ends the work; nothing stands in for its answer.
import { planCase, type Engine } from '../assembly/engine';
import { badAnswer } from '../assembly/helper-answers';
import type { HelperCall } from '../assembly/helpers';
import { isImported, type Case } from '../case/case';
import type { HelperStep } from '../case/codes';
import { withHelperResult, type HelperResult } from '../case/helper-results';
import { InputError, problemOf, type Problem } from '../case/input-error';
import { withFields } from '../case/json-edit';
import { inputRoom } from '../case/plan';
import { Run, type Send } from './run';
import { disagreementWith, type ServedModel } from './served-models';

export interface AssistOptions {
  engine: Engine;
  send: Send;
  /** What the endpoint serves. Asked for only when there is a step to run. */
  models(): Promise<ServedModel[]>;
  signal: AbortSignal;
  /** Told of each step as it starts, and of its result. */
  onEvent?(event: HelperStep | HelperResult): void | Promise<void>;
}

export interface HelperFailure {
  step: HelperStep;
  problem: Problem;
}

export interface Assisted {
  /** With every answer that arrived, also after a failure. */
  subject: Case;
  failure?: HelperFailure;
}

const MAX_CALLS = 100;

export async function runHelperSteps(start: Case, options: AssistOptions): Promise<Assisted> {
  let subject = start;
  let models: Promise<ServedModel[]> | undefined;
  // One at a time, because an answer can change what else is needed: thinking takes room, and a summary makes some.
  for (let made = 0; ; made++) {
    const [call] = (await options.engine.models.whenReady(() => planCase(subject, options.engine))).calls;
    if (!call || isImported(subject) || options.signal.aborted) return { subject };
    await options.onEvent?.(call.step);
    try {
      if (made === MAX_CALLS) throw new InputError('too_many_helper_calls', { limit: MAX_CALLS });
      const result = await answerTo(call, await (models ??= options.models()), options);
      subject = withHelperResult(subject, result);
      await options.onEvent?.(result);
    } catch (error) {
      return options.signal.aborted
        ? { subject }
        : { subject, failure: { step: call.step, problem: problemOf(error) } };
    }
  }
}

async function answerTo(
  { step, planned: { plan, prompt, counter }, accept }: HelperCall,
  models: ServedModel[],
  { send, signal }: AssistOptions,
): Promise<HelperResult> {
  const wanted: string | undefined = plan.request && JSON.parse(plan.request).model;
  const served = disagreementWith(models, plan, wanted)?.served;
  const window = served?.window ?? plan.window;
  if (!plan.request || plan.input_tokens > inputRoom({ ...plan, window }))
    throw new InputError('helper_too_long', { step, tokens: plan.input_tokens + plan.output_reserve, window });
  const model = served?.id ?? wanted!;
  const request = withFields(plan.request, { model });
  const result = await new Run({ ...plan, request }, prompt, {
    tokenizer: counter.tokenizer,
    send,
    signal,
    nowMs: () => performance.now(),
  }).finish();
  signal.throwIfAborted();
  if (result.error) throw new InputError(result.error.code, result.error.params);
  if (result.finishReason === 'length') throw new InputError('helper_cut_off', { step, limit: plan.output_reserve });
  const text = result.answer.text.trim();
  if (!text) throw badAnswer(step, text);
  return accept({ text, model, madeAt: `${new Date().toISOString().slice(0, 19)}Z` });
}
