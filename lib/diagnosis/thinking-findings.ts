// Thinking that was asked for in the wrong way, or ended up in the wrong place.
import { isRecord } from '../case/fields';
import type { Path } from '../case/input-error';
import type { LoggedReply } from '../case/logged';
import { modelOf } from '../case/models';
import { valueAt } from '../case/paths';
import { fix, inCase, inRequest, serverFix, type Fix } from './change';
import { finding, offered, quoted, withoutCode, type Check, type Examination } from './examination';

const PARSER = serverFix('reasoning_parser', '--reasoning-parser qwen3');
/** What Qwen's own examples allow. */
const ROOM_TO_THINK = 4096;

/** A reply with its think block taken out of the content, where a server with no parser leaves it. */
export function separated({ content = '', reasoning = '' }: LoggedReply): {
  thinking: string;
  answer: string;
  isInline: boolean;
} {
  const prose = withoutCode(content);
  const opens = /^\s*<think>/.test(prose);
  const closing = (opens ? content : prose).indexOf('</think>');
  const closesAlone =
    closing >= 0 && !prose.slice(0, closing).includes('<think>') && /(?:^|\n)\s*$/.test(content.slice(0, closing));
  if (!opens && !closesAlone) return { thinking: reasoning.trim(), answer: content.trim(), isInline: false };
  const thinking = content
    .slice(0, closing < 0 ? undefined : closing)
    .replace('<think>', '')
    .trim();
  return { thinking, answer: closing < 0 ? '' : content.slice(closing + '</think>'.length).trim(), isInline: true };
}

function thinkingOff(exam: Examination): Fix | false {
  const canSwitch = exam.kinship !== 'foreign' && exam.plan.thinking && modelOf(exam.plan).template === 'hybrid';
  return canSwitch && fix('thinking_off', 'request', exam.thinkingEdits(false));
}

export function moreOutput(exam: Examination, atLeast: number): Fix | false {
  const { window, input_tokens, margin, max_tokens } = exam.plan;
  const tokens = Math.min(Math.max(atLeast, 4 * (max_tokens ?? 0)), window - input_tokens - margin);
  return (
    max_tokens !== undefined &&
    tokens > max_tokens &&
    fix('raise_output', exam.isImported ? 'request' : 'prompt', exam.outputEdits(tokens), { tokens })
  );
}

const stopsOf = ({ body }: Examination): string[] => [body.stop].flat().filter((stop) => typeof stop === 'string');

export const checkThinkingInReply: Check = (exam) => {
  const { outcome, plan, body, kinship } = exam;
  const { reply, usage } = outcome;
  const stops = stopsOf(exam);
  const noStop = fix('no_stop', 'request', stops.length > 0 ? [inRequest(['stop'])] : []);
  if (!reply) {
    // Thinking opens with a line break, and has blank lines in it.
    const stop = kinship === 'ours' && plan.thinking ? stops.find((each) => /^\n+$/.test(each)) : undefined;
    return stop
      ? [
          finding(
            'stop_inside_thinking',
            'warning',
            { stop: JSON.stringify(stop), seen: 'no' },
            { fixes: offered(noStop, thinkingOff(exam)) },
          ),
        ]
      : [];
  }

  const { thinking, answer, isInline } = separated(reply);
  const cost = usage?.reasoning || (answer ? undefined : usage?.output) || exam.count(thinking);
  if (answer || reply.tool_calls?.length) {
    const wantsJson = isRecord(body.response_format) || /^(?:```json|[{[])/.test(answer);
    return isInline
      ? [
          finding(
            'thinking_in_answer',
            wantsJson ? 'error' : 'warning',
            { json: String(wantsJson) },
            { cost, fixes: offered(thinkingOff(exam), PARSER) },
          ),
        ]
      : [];
  }
  if (!thinking && !isInline && !usage?.reasoning) return [];
  if (thinking.includes('<tool_call>') && reply.finish_reason !== 'length') return [];
  const wasThinking = kinship === 'foreign' || plan.thinking || isInline;
  if (reply.finish_reason === 'length' && wasThinking) {
    const budget =
      !exam.isImported &&
      fix(
        'thinking_reserve',
        'prompt',
        [inCase(['budget', 'thinking_reserve'], plan.thinking_reserve + ROOM_TO_THINK)],
        { tokens: plan.thinking_reserve + ROOM_TO_THINK },
      );
    return [
      finding(
        'thinking_exhausted_output',
        'error',
        { tokens: cost },
        { cost, fixes: offered(thinkingOff(exam), budget || moreOutput(exam, ROOM_TO_THINK)) },
      ),
    ];
  }
  if (wasThinking && (reply.stop_string || stops.length > 0)) {
    const stop = JSON.stringify(reply.stop_string ?? (stops.length === 1 ? stops[0] : stops));
    return [
      finding(
        'stop_inside_thinking',
        'error',
        { stop, seen: 'yes' },
        { cost, fixes: offered(noStop, thinkingOff(exam)) },
      ),
    ];
  }
  if (!thinking || (wasThinking && !reply.finish_reason)) return [];
  return [
    finding(
      'answer_in_reasoning',
      'error',
      { thinking: String(wasThinking), text: quoted(thinking) },
      {
        cost,
        fixes: offered(wasThinking ? thinkingOff(exam) : serverFix('current_parser', '--reasoning-parser qwen3')),
      },
    ),
  ];
};

const REAL_SWITCH = ['chat_template_kwargs', 'enable_thinking'];
const MISPLACED: Path[] = [
  ['enable_thinking'],
  ['extra_body', 'enable_thinking'],
  ['extra_body', ...REAL_SWITCH],
  ['chat_template_kwargs', 'thinking'],
  ['chat_template_kwargs', 'enableThinking'],
  ['chat_template_args', 'enable_thinking'],
  ['chatTemplateKwargs', 'enable_thinking'],
  ['thinking'],
  ['think'],
];

function meantBy(value: unknown): boolean | undefined {
  const word = String(isRecord(value) ? value.type : value).toLowerCase();
  return ['false', '0', 'no', 'off', 'disabled'].includes(word)
    ? false
    : ['true', '1', 'yes', 'on', 'enabled'].includes(word)
      ? true
      : undefined;
}

export const checkThinkingSwitch: Check = (exam) => {
  const { body, plan, kinship, outcome } = exam;
  if (kinship === 'foreign') return [];
  const path = [REAL_SWITCH, ...MISPLACED].find((each) => meantBy(valueAt(body, each)) !== undefined);
  const wanted = path && meantBy(valueAt(body, path));
  if (!path || wanted === plan.thinking) return [];
  // Some models' own templates take their switch under another name.
  if (
    path !== REAL_SWITCH &&
    path[0] === REAL_SWITCH[0] &&
    exam.planned.counter.format.mentions?.(new RegExp(`\\b${path[1]} is\\b`))
  )
    return [];
  const { template } = modelOf(plan);
  const cause =
    template !== 'hybrid'
      ? template
      : path === REAL_SWITCH
        ? 'not_boolean'
        : path[0] === 'extra_body'
          ? 'extra_body'
          : 'misplaced';
  const thought = outcome.reply && separated(outcome.reply);
  // Some providers do honour it there.
  const wasHonoured =
    thought &&
    !wanted &&
    thought.answer !== '' &&
    !thought.thinking &&
    !outcome.usage?.reasoning &&
    outcome.usage?.input !== plan.input_tokens;
  const holder =
    path[0] === 'extra_body' && JSON.stringify(body.extra_body).match(/:/g)?.length === path.length - 1
      ? ['extra_body']
      : path;
  const edits = [...(path === REAL_SWITCH ? [] : [inRequest(holder)]), ...exam.thinkingEdits(wanted!)];
  return [
    finding(
      'thinking_switch_ignored',
      wasHonoured ? 'note' : 'warning',
      { cause, field: path.join('.') },
      {
        cost: thought?.thinking ? (outcome.usage?.reasoning ?? exam.count(thought.thinking)) : undefined,
        fixes: offered(template === 'hybrid' && fix('move_switch', 'request', edits)),
      },
    ),
  ];
};

const THINK_BLOCK = /<(think|thinking)>[^]*?(?:<\/\1>\s*|$)|^[^]*?<\/think>\s*/;

/** Only what survives the template: Qwen3's takes closed think blocks out of earlier turns itself. */
export const checkThinkingInHistory: Check = (exam) => {
  const lastQuestion = exam.messages.findLastIndex(({ role }) => role === 'user');
  const earlier = new Set(
    exam.blocks
      .filter(({ label, path }) => label === 'assistant' && path[0] === 'messages' && path[1] < lastQuestion)
      .map(({ id }) => id),
  );
  const hits = exam.spans.flatMap((span) => {
    const text = earlier.has(span.block!) ? exam.textOf(span) : '';
    const match = /<\/?think(?:ing)?>/.test(withoutCode(text)) ? THINK_BLOCK.exec(text) : null;
    return match ? { span, match } : [];
  });
  const [first] = hits;
  if (!first) return [];
  const cost = hits.reduce((sum, { match }) => sum + exam.count(match[0]), 0);
  const affected = new Set(hits.map(({ span }) => span.block));
  const edits = exam.rewriting(({ id, text }) =>
    affected.has(id) ? text.replace(new RegExp(THINK_BLOCK, 'g'), '') : text,
  );
  return [
    finding(
      'thinking_in_history',
      'warning',
      { count: hits.length, tokens: cost },
      {
        ...exam.within(first.span, first.match.index, first.match.index + first.match[0].length),
        cost,
        fixes: offered(fix('strip_thinking', 'request', edits)),
      },
    ),
  ];
};
