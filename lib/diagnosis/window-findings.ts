// A prompt that is too long, and what the server did about it.
import { inputRoom, LAYERS } from '../case/plan';
import { windowInError } from '../chat/window-errors';
import { byScore, queryOf, scoresOf } from '../relevance/rank';
import { fix, inCase, inRequest, removing, serverFix } from './change';
import { finding, offered, type Check, type Examination } from './examination';

const LONG_CONTEXT_TOKENS = 32_768;
/** Below this, a lower output limit is no cure. */
const USEFUL_OUTPUT_TOKENS = 16;
const TOOLS_TO_KEEP = 8;
const MANY_TOOL_TOKENS = 8000;
/** Servers differ by a few tokens of framing. */
const SHORTFALL = { tokens: 16, share: 0.05 };

export const replan = fix('replan', 'prompt', []);

export const checkWindow: Check = (exam) => {
  const { plan, outcome, kinship, gaps } = exam;
  const refusal = outcome.error ? windowInError(outcome.error) : undefined;
  const accepted = outcome.reply && !outcome.error ? outcome.usage?.input : undefined;
  const isOurCount = kinship !== 'foreign' && gaps.length === 0;
  // With a stand-in tokenizer or a partial log, only the server's own count can be held against the window.
  const input = isOurCount ? plan.input_tokens : (refusal?.input ?? outcome.usage?.input ?? plan.input_tokens);
  const need = input + Math.max(1, plan.output_reserve + plan.margin);
  const excess = need - plan.window;
  const isRefusedHere = !!refusal && plan.window <= refusal.window;
  const hasOtherWindow = plan.window_assumed && (kinship === 'foreign' || (accepted ?? 0) >= plan.window);
  const isCutInstead = exam.body.truncate_prompt_tokens != null && input >= plan.window;
  if (!isRefusedHere && (excess <= 0 || hasOtherWindow || isCutInstead))
    return plan.window_assumed && !gaps.includes('no_messages')
      ? [
          finding('window_assumed', 'note', {
            need,
            window: plan.window,
            counted: input === plan.input_tokens ? 'ours' : 'server',
          }),
        ]
      : [];

  const largest = LAYERS.reduce((most, layer) => (plan.layers[layer] > plan.layers[most] ? layer : most));
  const output = plan.output_reserve + plan.margin;
  const certainty =
    excess <= 0
      ? 'refused'
      : plan.window_assumed
        ? 'assumed'
        : outcome.reply && !outcome.error
          ? 'served'
          : isOurCount || refusal
            ? 'known'
            : 'estimated';
  const limit = plan.output_reserve - excess;
  const wider = plan.window + excess;
  return [
    finding(
      'window_overflow',
      certainty === 'known' || certainty === 'refused' ? 'error' : 'warning',
      { certainty, input, output, need, excess, window: plan.window, layer: largest, tokens: plan.layers[largest] },
      {
        cost: excess > 0 ? excess : undefined,
        tokens:
          inputRoom(plan) > 0 && inputRoom(plan) < plan.input_tokens ? [inputRoom(plan), plan.input_tokens] : undefined,
        fixes: offered(
          exam.isImported &&
            excess > 0 &&
            limit >= USEFUL_OUTPUT_TOKENS &&
            fix('lower_output', 'request', exam.outputEdits(limit), { tokens: limit }),
          excess > 0 && serverFix('window', `--max-model-len ${wider}`, [inCase(['window'], wider)], { tokens: wider }),
          exam.isImported && replan,
        ),
      },
    ),
  ];
};

function leastRelevantTools({ blocks, messages }: Examination): number[] {
  const tools = blocks.filter(({ path }) => path[0] === 'tools');
  const asked = blocks.filter(({ layer, label }) => label === 'user' && layer !== 'evidence').map(({ text }) => text);
  const calls = JSON.stringify(messages.map(({ tool_calls }) => tool_calls));
  const scores = scoresOf(
    queryOf(asked.at(-1) ?? '', asked.slice(0, -1)),
    tools.map(({ text }) => text),
  );
  return byScore(scores)
    .slice(TOOLS_TO_KEEP)
    .filter((index) => !calls.includes(JSON.stringify(tools[index]!.label)));
}

export const checkTools: Check = (exam) => {
  const { layers, input_tokens, window, window_assumed, decisions } = exam.plan;
  const { tools } = layers;
  const isMuch = tools >= MANY_TOOL_TOKENS || (!window_assumed && tools > window / 3);
  if (!isMuch || tools <= input_tokens / 2) return [];
  const spans = exam.spans.filter(({ layer }) => layer === 'tools');
  const count = decisions.filter(({ layer, outcome }) => layer === 'tools' && outcome === 'kept').length;
  const unwanted = exam.isImported ? leastRelevantTools(exam) : [];
  const edits = exam.isImported
    ? [removing(['tools'], unwanted)]
    : [inCase(['policies', 'tool_selection'], 'lexical'), inCase(['policies', 'tool_limit'], TOOLS_TO_KEEP)];
  const isPinned = typeof exam.body.tool_choice === 'object' && exam.body.tool_choice !== null;
  return [
    finding(
      'tools_dominate',
      'warning',
      { count, tokens: tools, share: tools / input_tokens },
      {
        cost: tools,
        tokens: [spans[0]!.tokenStart, spans.at(-1)!.tokenEnd],
        fixes: offered(
          count > TOOLS_TO_KEEP &&
            !isPinned &&
            fix('fewer_tools', 'prompt', edits, { count: exam.isImported ? count - unwanted.length : TOOLS_TO_KEEP }),
        ),
      },
    ),
  ];
};

export interface Truncation {
  cause: 'field' | 'count';
  /** The tokens that the model never saw. When only a count is known, that they came first is a guess. */
  lost: [start: number, end: number];
}

/** Never from another tokenizer's count, nor from a log that lacks parts. */
export function truncationOf({ body, plan, outcome, kinship, gaps }: Examination): Truncation | undefined {
  const ours = plan.input_tokens;
  const asked = body.truncate_prompt_tokens;
  const limit =
    asked === -1
      ? plan.window_assumed
        ? undefined
        : plan.window - plan.output_reserve
      : typeof asked === 'number'
        ? asked
        : undefined;
  if (kinship === 'foreign' || gaps.length > 0) return undefined;
  const theirs = kinship === 'ours' ? outcome.usage?.input : undefined;
  const kept = limit !== undefined && limit > 0 && limit < ours && theirs !== ours ? limit : undefined;
  if (kept !== undefined)
    return { cause: 'field', lost: body.truncation_side === 'right' ? [kept, ours] : [0, ours - kept] };
  if (theirs === undefined || body.chat_template || ours - theirs < Math.max(SHORTFALL.tokens, SHORTFALL.share * ours))
    return undefined;
  return { cause: asked == null ? 'count' : 'field', lost: [0, ours - theirs] };
}

export const checkTruncation: Check = (exam) => {
  const { plan, outcome, kinship, gaps } = exam;
  const truncation = truncationOf(exam);
  const theirs = kinship === 'ours' && gaps.length === 0 ? outcome.usage?.input : undefined;
  if (!truncation)
    return theirs && theirs !== plan.input_tokens
      ? [finding('count_differs', 'note', { ours: plan.input_tokens, theirs })]
      : [];
  const { cause, lost } = truncation;
  const hit = exam.spans.filter(({ tokenStart, tokenEnd }) => tokenStart < lost[1] && tokenEnd > lost[0]);
  const blocks = [...new Set(hit.map(({ block }) => block ?? ''))];
  const cost = lost[1] - lost[0];
  const need = plan.input_tokens + Math.max(1, plan.output_reserve);
  const params = {
    cause,
    ours: plan.input_tokens,
    kept: plan.input_tokens - cost,
    lost: cost,
    id: blocks[0] ?? '',
    last: blocks.at(-1) ?? '',
    count: blocks.length,
  };
  return [
    finding('prompt_truncated', 'error', params, {
      cost,
      block: blocks[0],
      tokens: lost,
      fixes: offered(
        cause === 'field'
          ? fix('no_truncation', 'request', [inRequest(['truncate_prompt_tokens']), inRequest(['truncation_side'])])
          : serverFix('window', `--max-model-len ${need}`, [], { tokens: need }),
        exam.isImported && replan,
      ),
    }),
  ];
};

export const checkLength: Check = ({ plan: { input_tokens: tokens } }) =>
  tokens > LONG_CONTEXT_TOKENS
    ? [finding('long_context', 'note', { tokens }, { tokens: [LONG_CONTEXT_TOKENS, tokens] })]
    : [];
