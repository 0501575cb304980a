import type { ImportedCase } from '../case/case';
import { digestOf } from '../case/digest';
import { InputError } from '../case/input-error';
import { parseJson } from '../case/json';
import { findModel, requireModel, type Model } from '../case/models';
import { inputRoom, type Decision, type Notice, type Plan } from '../case/plan';
import { tokenizePrompt } from '../chat/prompt-tokens';
import { Qwen3ChatMl } from '../chat/qwen3-chatml';
import { readRequest, type ChatRequest } from '../chat/read-request';
import type { SourcedText } from '../chat/text';
import type { Tokenizer } from '../tokenizer/tokenizer';
import type { Planned } from './engine';

export function renderImported(subject: ImportedCase): { request: ChatRequest; model: Model; text: SourcedText } {
  const request = readRequest(parseJson(subject.request));
  const name = subject.model ?? request.model;
  if (name === undefined) throw new InputError('no_model', {}, { path: ['model'] });
  const model = requireModel(name);
  return { request, model, text: new Qwen3ChatMl(model.template).render(request.conversation) };
}

/** An imported request's plan is the request as it was sent, even when it overflows. */
export function planImported(subject: ImportedCase, tokenizer: Tokenizer): Planned {
  const { request, model, text } = renderImported(subject);
  const prompt = tokenizePrompt(tokenizer, text);

  const tokensOf = new Map<string | undefined, number>();
  for (const { block, layer, tokenStart, tokenEnd } of prompt.spans) {
    tokensOf.set(block, (tokensOf.get(block) ?? 0) + (layer === 'template' ? 0 : tokenEnd - tokenStart));
  }
  const decisions = request.blocks.map(({ id, layer, label, text: content }, index): Decision => {
    const isDropped = !tokensOf.has(id) && (content !== '' || layer !== 'system');
    const verdict: Pick<Decision, 'outcome' | 'reason' | 'params' | 'tokens'> = isDropped
      ? { outcome: 'excluded', reason: 'not_rendered', params: { role: label }, tokens: null }
      : { outcome: 'kept', reason: 'as_sent', params: {}, tokens: tokensOf.get(id) ?? 0 };
    return { id, layer, ...verdict, order: index + 1, required: false, checks: [] };
  });

  const room = { window: subject.window ?? model.window, output_reserve: request.outputLimit ?? 0, margin: 0 };
  const excess = prompt.ids.length - inputRoom(room);
  const overflow: Notice[] =
    excess > 0 ? [{ code: 'request_overflows', severity: 'error', params: { excess, window: room.window } }] : [];
  // The name may be an alias for this model, or another model altogether.
  const standIn: Notice[] =
    request.model === undefined || findModel(request.model)
      ? []
      : [{ code: 'counted_as', severity: 'note', params: { named: request.model, model: model.id } }];
  const plan: Plan = {
    status: excess > 0 ? 'over_budget' : 'ready',
    request: subject.request,
    digest: digestOf(subject.request),
    model: model.id,
    thinking: model.template === 'hybrid' ? request.conversation.thinking !== false : model.template === 'thinking',
    input_tokens: prompt.ids.length,
    ...room,
    max_tokens: request.outputLimit,
    thinking_reserve: Math.min(request.thinkingBudget ?? 0, room.output_reserve),
    thinking_budget: request.thinkingBudget,
    count_method:
      standIn.length > 0 || request.notices.some(({ code }) => code === 'own_template') ? 'estimate' : 'exact',
    layers: prompt.layers,
    caps: {},
    decisions,
    notices: [...overflow, ...request.notices, ...standIn],
  };
  return { plan, prompt, denied: [], calls: [], imported: request };
}
