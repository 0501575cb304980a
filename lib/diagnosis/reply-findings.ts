// Faults of an answer, apart from its thinking and its tool calls.
import { citablesOf } from '../case/plan';
import { windowInError } from '../chat/window-errors';
import { fix } from './change';
import { citationsIn } from './citations';
import { finding, offered, quoted, type Check } from './examination';
import { moreOutput, separated } from './thinking-findings';

const ROOM_TO_ANSWER = 1024;
const LOOP = { repeats: 4, chars: 160, longestPeriod: 4000 };
/** What Qwen recommends against endless repetition. */
const SAMPLING = {
  thinking: { temperature: 0.6, top_p: 0.95, top_k: 20, presence_penalty: 1.5 },
  plain: { temperature: 0.7, top_p: 0.8, top_k: 20, presence_penalty: 1.5 },
};

export const checkError: Check = ({ outcome: { error } }) =>
  error && !windowInError(error)
    ? [finding('logged_error', 'warning', { message: error.slice(0, 300).toWellFormed() })]
    : [];

export const checkCutAnswer: Check = (exam) => {
  const { reply, usage } = exam.outcome;
  if (!reply) return [];
  const { answer, thinking } = separated(reply);
  const hasCalls = !!reply.tool_calls?.length;
  // After a streamed tool call, vLLM says `tool_calls` even when it ran out.
  const ranOut =
    reply.finish_reason === 'length' ||
    (hasCalls && usage?.output !== undefined && usage.output === exam.plan.max_tokens);
  if (!ranOut || !(answer || hasCalls || !(thinking || usage?.reasoning) || !exam.plan.thinking)) return [];
  const params = {
    tokens: usage?.output ?? exam.plan.max_tokens ?? -1,
    text: quoted(answer.slice(-40).toWellFormed()),
  };
  return [finding('answer_truncated', 'warning', params, { fixes: offered(moreOutput(exam, ROOM_TO_ANSWER)) })];
};

/** The stretch with which a text ends over and over. Numbers may count up. */
function loopIn(written: string): { unit: string; repeats: number; length: number } | undefined {
  const text = written.replace(/\d/g, '0');
  const last = text.length - 1;
  for (let period = 1; period <= Math.min(LOOP.longestPeriod, text.length / LOOP.repeats); period++) {
    let length = period;
    while (length <= last && text[last - length] === text[last - length + period]) length++;
    if (length < Math.max(LOOP.repeats * period, LOOP.chars)) continue;
    const unit = written.slice(text.length - length, text.length - length + period);
    // A table of figures has rows of one shape, and is no loop.
    const isFigures =
      unit.replace(/\D/g, '').length > unit.replace(/\P{L}/gu, '').length / 4 &&
      !written.endsWith(written.slice(-period).repeat(2));
    return isFigures ? undefined : { unit, repeats: Math.floor(length / period), length };
  }
  return undefined;
}

export const checkRepetition: Check = (exam) => {
  const { reply } = exam.outcome;
  if (!reply) return [];
  const { thinking, answer } = separated(reply);
  const text = answer || thinking;
  const loop = loopIn(text);
  const ranOn = reply.finish_reason === 'length' || reply.finish_reason === 'repetition';
  // A reply that ended by itself has repeated what it was asked to, unless it went on and on.
  if (reply.finish_reason !== 'repetition' && (!loop || (!ranOn && loop.repeats < 5 * LOOP.repeats))) return [];
  const params = {
    repeats: loop?.repeats ?? 0,
    text: quoted((loop?.unit ?? text.slice(-60)).toWellFormed()),
    greedy: String(exam.body.temperature === 0 || exam.body.top_k === 1),
  };
  const edits = exam.samplingEdits(SAMPLING[exam.plan.thinking ? 'thinking' : 'plain']);
  return [
    finding('repetition_loop', ranOn ? 'error' : 'warning', params, {
      cost: loop && exam.count(text.slice(-loop.length).toWellFormed()),
      fixes: offered(exam.kinship !== 'foreign' && fix('sampling', 'request', edits)),
    }),
  ];
};

export const checkCitations: Check = (exam) => {
  const { reply } = exam.outcome;
  const citables = citablesOf(exam.plan);
  if (!reply || !citables || exam.gaps.length > 0) return [];
  const isNumbered = citables.some(({ citation }) => citation !== undefined);
  // In an imported prompt a source may be named where no marker shows it.
  const isSurelyBad = (name: string): boolean =>
    !exam.isImported || (/^\D{0,10}\d{1,3}$/.test(name) ? isNumbered : !exam.prompt.text.includes(name));
  const bad = citationsIn(separated(reply).answer, citables).filter(
    ({ verdict, name }) => verdict !== 'ok' && (verdict !== 'unknown' || isSurelyBad(name)),
  );
  const distinct = [...new Map(bad.map((citation) => [citation.name, citation])).values()];
  return distinct
    .slice(0, 5)
    .map(({ name, verdict, block }) =>
      finding('bad_citation', 'warning', { name, verdict, id: block ?? '' }, { block }),
    );
};
