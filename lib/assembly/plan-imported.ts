import type { ImportedCase } from '../case/case';
import { detailsOf } from '../case/models';
import { countMethodOf, inputRoom, type Decision, type Notice, type Plan } from '../case/plan';
import { withDigest } from '../case/plan-digest';
import { tokenizePrompt } from '../chat/prompt-tokens';
import { citedAs } from '../chat/segments';
import type { Engine, Planned } from './engine';
import { importedBlocks, relabelled, type ImportedBlock } from './imported-blocks';
import { omissions } from './omissions';
import { renderImported, type Rendered } from './render-imported';

/** Why a count may not be the server's. `tokens` prints these too. */
export function doubtsAbout(
  subject: ImportedCase,
  { request, counter, kinship, caveats, behaviour }: Rendered,
): Notice[] {
  const { gaps = [], dropped } = subject.logged ?? {};
  const notice = (code: Notice['code'], severity: Notice['severity'], params: Notice['params']): Notice => ({
    code,
    severity,
    params,
  });
  return [
    ...gaps.map((gap) => notice('log_incomplete', 'warning', { gap })),
    ...request.notices,
    ...caveats,
    ...(kinship === 'ours'
      ? []
      : [notice('counted_as', 'note', { named: request.model ?? 'none', model: counter.model.id })]),
    ...(behaviour ? [notice('older_behaviour', 'note', { behaviour })] : []),
    ...(dropped ? [notice('credentials_dropped', 'note', { fields: dropped.join(', ') })] : []),
  ];
}

function decisionOn(
  { id, layer, label, text, marker, path }: ImportedBlock,
  index: number,
  tokens: number | undefined,
): Decision {
  const isDropped = tokens === undefined && (text !== '' || layer !== 'system');
  const verdict: Pick<Decision, 'outcome' | 'reason' | 'params' | 'tokens'> = isDropped
    ? {
        outcome: 'excluded',
        reason: 'not_rendered',
        params: { role: path[0] === 'tools' ? 'tools' : label },
        tokens: null,
      }
    : { outcome: 'kept', reason: 'as_sent', params: {}, tokens: tokens ?? 0 };
  const cited = marker && (layer === 'evidence' || layer === 'tool_results') ? citedAs(marker) : undefined;
  return {
    id,
    layer,
    ...verdict,
    order: index + 1,
    required: false,
    citation: cited?.number,
    names: cited?.names,
    checks: [],
  };
}

/** An imported request's plan is the request as it was sent, even when it overflows. */
export function planImported(subject: ImportedCase, engine: Engine): Planned {
  const rendered = renderImported(subject, engine);
  const { request, counter } = rendered;
  const { model, format, tokenizer } = counter;
  const blocks = importedBlocks(request.blocks, subject.splits);
  const prompt = tokenizePrompt(tokenizer, relabelled(rendered.text, blocks));

  const tokensOf = new Map<string | undefined, number>();
  for (const { block, layer, tokenStart, tokenEnd } of prompt.spans) {
    tokensOf.set(block, (tokensOf.get(block) ?? 0) + (layer === 'template' ? 0 : tokenEnd - tokenStart));
  }

  const known = subject.window ?? subject.logged?.window;
  const room = { window: known ?? model.window, output_reserve: request.outputLimit ?? 0, margin: 0 };
  const excess = prompt.ids.length - inputRoom(room);
  const overflow: Notice[] =
    excess > 0 ? [{ code: 'request_overflows', severity: 'error', params: { excess, window: room.window } }] : [];
  const doubts = doubtsAbout(subject, rendered);
  const decisions = blocks.map((block, index) => decisionOn(block, index, tokensOf.get(block.id)));
  const omitted = format.mentions && request.conversation.tools ? omissions(decisions, prompt) : [];
  const plan: Plan = {
    status: excess > 0 ? 'over_budget' : 'ready',
    request: subject.request,
    digest: undefined,
    model: model.id,
    model_details: detailsOf(model),
    thinking: (model.template === 'hybrid' ? request.conversation.thinking : undefined) ?? model.thinksByDefault,
    input_tokens: prompt.ids.length,
    ...room,
    window_assumed: known === undefined,
    max_tokens: request.outputLimit,
    thinking_reserve: Math.min(request.thinkingBudget ?? 0, room.output_reserve),
    thinking_budget: request.thinkingBudget,
    count_method: countMethodOf(doubts),
    layers: prompt.layers,
    caps: {},
    decisions,
    notices: [...overflow, ...doubts, ...omitted],
  };
  return { plan: withDigest(plan), counter, prompt, denied: [], calls: [], imported: { ...rendered, blocks } };
}
