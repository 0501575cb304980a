// Tool calls and results that do not add up.
import { isRecord } from '../case/fields';
import { fix, inRequest, removing, serverFix, type Edit } from './change';
import { finding, offered, quoted, withoutCode, type Check, type Examination, type Finding } from './examination';
import { separated } from './thinking-findings';

type Fault = { cause: 'cut_off' | 'not_json' | 'not_object' } | { cause: 'twice'; inner: string };

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function faultIn(written: unknown): Fault | undefined {
  if (typeof written !== 'string') return written == null || isRecord(written) ? undefined : { cause: 'not_object' };
  const value = written.trim() ? parsed(written) : null;
  if (value === null || isRecord(value)) return undefined;
  if (typeof value === 'string' && isRecord(parsed(value))) return { cause: 'twice', inner: value };
  if (value !== undefined) return { cause: 'not_object' };
  // Python reads these, and so does vLLM.
  if (isRecord(parsed(written.replace(/\b(?:NaN|Infinity)\b/g, '0')))) return undefined;
  return { cause: /^\s*\{/.test(written) && !/\}\s*$/.test(written) ? 'cut_off' : 'not_json' };
}

const callsOf = ({ tool_calls }: Record<string, unknown>): Record<string, unknown>[] =>
  Array.isArray(tool_calls) ? tool_calls.filter(isRecord) : [];
const calledIn = (call: Record<string, unknown>): Record<string, unknown> =>
  isRecord(call.function) ? call.function : {};

/** The indexes of the tool messages that follow a message. */
function resultsAfter({ messages }: Examination, index: number): number[] {
  const results: number[] = [];
  for (let at = index + 1; messages[at]?.role === 'tool'; at++) results.push(at);
  return results;
}

/** A call goes with its result, and a message with its last call unless it says something too. */
function withoutCalls(exam: Examination, index: number, numbers: number[]): Edit[] {
  const { messages } = exam;
  const [calls, results] = [callsOf(messages[index]!), resultsAfter(exam, index)];
  const isAll = numbers.length === calls.length;
  const ids = numbers.map((number) => calls[number]!.id);
  const hasIds =
    new Set(calls.map(({ id }) => id)).size === calls.length && results.every((at) => messages[at]!.tool_call_id);
  const gone = results.filter(
    (at, place) => isAll || (hasIds ? ids.includes(messages[at]!.tool_call_id) : numbers.includes(place)),
  );
  const path = ['messages', index, 'tool_calls'];
  return [
    isAll ? inRequest(path) : removing(path, numbers),
    removing(['messages'], isAll && !messages[index]!.content ? [index, ...gone] : gone),
  ];
}

export const checkArguments: Check = (exam) => {
  const inHistory = exam.messages.flatMap((message, index) =>
    callsOf(message).flatMap((call, number): Finding[] => {
      const { name, arguments: written } = calledIn(call);
      const fault = faultIn(written);
      if (!fault) return [];
      const repair =
        fault.cause === 'twice'
          ? fix('decode_arguments', 'request', [
              inRequest(['messages', index, 'tool_calls', number, 'function', 'arguments'], fault.inner),
            ])
          : fix('remove_call', 'request', withoutCalls(exam, index, [number]));
      const params = {
        cause: fault.cause,
        place: 'history',
        name: String(name),
        text: quoted(JSON.stringify(written).slice(1, -1)),
      };
      return [
        finding(
          'bad_tool_arguments',
          'error',
          { ...params, text: typeof written === 'string' ? quoted(written) : params.text },
          { ...exam.atMessage(index), fixes: [repair] },
        ),
      ];
    }),
  );
  const inReply = (exam.outcome.reply?.tool_calls ?? []).flatMap(({ name, arguments: written }) => {
    const fault = faultIn(written);
    return fault
      ? finding('bad_tool_arguments', 'error', { cause: fault.cause, place: 'reply', name, text: quoted(written) })
      : [];
  });
  return [...inHistory, ...inReply];
};

export const checkPairing: Check = (exam) => {
  const { messages, gaps } = exam;
  // The call may be in the part that the log lacks.
  if (
    gaps.some(
      (gap) => gap === 'no_question' || gap === 'previous_response' || gap === 'cut_short' || gap === 'hosted_tools',
    )
  )
    return [];
  const found: Finding[] = [];
  messages.forEach((message, index) => {
    if (message.role === 'tool' && index > 0) return;
    const calls = message.role === 'assistant' ? callsOf(message) : [];
    const results = resultsAfter(exam, message.role === 'tool' ? -1 : index);
    const ids = new Set(calls.map(({ id }) => id));
    const unmatched = results.filter(
      (at) => messages[at]!.tool_call_id && !ids.has(undefined) && !ids.has(messages[at]!.tool_call_id),
    );
    // A call may have been written by hand into the content, as the template would.
    const callCount = calls.length || (String(message.content).match(/<tool_call>/g)?.length ?? 0);
    const surplus = results.length - callCount;
    const orphans = surplus <= 0 ? [] : unmatched.length === surplus ? unmatched : results.slice(callCount);
    const answered = new Set(results.map((at) => messages[at]!.tool_call_id));
    if (orphans.length > 0) {
      const fixes = offered(
        orphans.length < messages.length && fix('remove_result', 'request', [removing(['messages'], orphans)]),
      );
      found.push(
        finding(
          'orphan_tool_message',
          'error',
          { cause: 'no_call', count: orphans.length },
          { ...exam.atMessage(orphans[0]!), fixes },
        ),
      );
    } else if (calls.length > 0 && unmatched.length > 0) {
      found.push(
        finding(
          'orphan_tool_message',
          'warning',
          { cause: 'other_id', count: unmatched.length },
          exam.atMessage(unmatched[0]!),
        ),
      );
    } else if (results.length < calls.length && index + results.length < messages.length - 1) {
      const byId = calls.flatMap(({ id }, number) => (answered.has(id) ? [] : number));
      const numbers =
        byId.length === calls.length - results.length ? byId : calls.map((_, number) => number).slice(results.length);
      const fixes = [fix('remove_call', 'request', withoutCalls(exam, index, numbers))];
      found.push(
        finding(
          'orphan_tool_message',
          'warning',
          { cause: 'no_result', count: numbers.length },
          { ...exam.atMessage(index), fixes },
        ),
      );
    }
  });
  return found;
};

const CALL_MARKUP = /<tool_call>|<function=\w|\[TOOL_CALLS\]|<\|python_tag\|>/;

export const checkCallInContent: Check = (exam) => {
  const {
    outcome: { reply },
    body,
    blocks,
    plan,
  } = exam;
  if (!reply || reply.tool_calls?.length) return [];
  const { answer, thinking } = separated(reply);
  const names = blocks.filter(({ path }) => path[0] === 'tools').map(({ label }) => label);
  const hasTools = exam.isImported ? names.length > 0 : plan.layers.tools > 0;
  const bare = [parsed(answer.replace(/^```\w*|```$/g, ''))].flat()[0];
  const isBareCall =
    isRecord(bare) && ('arguments' in bare || 'parameters' in bare) && names.includes(String(bare.name));
  const isInThinking = !answer && reply.finish_reason !== 'length' && CALL_MARKUP.test(thinking);
  // With no tools in the request, the caller asked for such text itself.
  if (
    !(hasTools || exam.gaps.length > 0 || exam.planned.imported?.outcome) ||
    !(isBareCall || isInThinking || CALL_MARKUP.test(withoutCode(answer)))
  )
    return [];
  if (!hasTools && exam.prompt.text.includes('<tool_call>') && exam.gaps.length === 0) return [];
  const cause = isInThinking
    ? 'thinking'
    : body.tool_choice === 'none'
      ? 'choice_none'
      : reply.finish_reason === 'length'
        ? 'cut_off'
        : isBareCall
          ? 'bare'
          : 'parser';
  const cure = {
    thinking: fix('thinking_off', 'request', exam.thinkingEdits(false)),
    choice_none: fix('allow_tools', 'request', [inRequest(['tool_choice'], 'auto')]),
    parser: serverFix('tool_parser', '--enable-auto-tool-choice --tool-call-parser hermes'),
    cut_off: undefined,
    bare: undefined,
  }[cause];
  return [
    finding(
      'tool_call_in_content',
      'error',
      { cause, text: quoted(answer || thinking.slice(thinking.search(CALL_MARKUP))) },
      { fixes: offered(cure) },
    ),
  ];
};

export const checkFormatWithTools: Check = (exam) => {
  const { body, plan, prompt, kinship, outcome } = exam;
  const isJsonFormat = isRecord(body.response_format) && String(body.response_format.type).startsWith('json');
  const field = isJsonFormat ? 'response_format' : isRecord(body.structured_outputs) ? 'structured_outputs' : undefined;
  const offersTools =
    plan.layers.tools > 0 && prompt.text.includes('\n<tools>\n') && (body.tool_choice ?? 'auto') === 'auto';
  if (!field || !offersTools || kinship === 'foreign' || outcome.reply?.tool_calls?.length) return [];
  const fixes = offered(exam.isImported && fix('no_format', 'request', [inRequest([field])], { field }));
  return [finding('format_blocks_tools', 'warning', { field }, { cost: plan.layers.tools, fixes })];
};
