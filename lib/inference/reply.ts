import type { Dialect } from './dialect';
import { ReplyIds } from './split-ids';
import { splitText, type Opening } from './split-text';
import type { Transcript } from './transcript';

/** The thinking or the answer of a reply. */
export interface ReplyPart {
  text: string;
  /** As generated, without think markers and the end token. Absent when the server sent none. */
  ids?: number[];
  tokens: number;
  /** `reported` by the server, or `estimated` by tokenizing the text again. */
  countMethod: 'reported' | 'estimated';
  startMs?: number;
  endMs?: number;
}

export interface Reply {
  thinking: ReplyPart;
  answer: ReplyPart;
  /** Whether the ids are of our vocabulary, and so can be shown as text. */
  idsAreOurs: boolean;
  /** Whether the model has left its thinking, or never began any. */
  pastThinking: boolean;
}

/** Interprets a transcript as far as it goes. `expected` is how our own rendering of the prompt ends. */
export function readReply(transcript: Transcript, expected: Opening, dialect: Dialect): Reply {
  const { deltas, promptIds, usage, finishReason, toolCalls } = transcript;
  const idsAreOurs = dialect.couldHaveMade(promptIds);
  // The server's own prompt outranks ours, except that nothing in it shows that a model never thinks.
  const seen = promptIds && idsAreOurs ? dialect.openingOf(promptIds) : 'free';
  const opening =
    seen === 'free' && (expected === 'closed' || !promptIds || dialect.ids.open === undefined) ? expected : seen;

  const replyIds = new ReplyIds(transcript, opening, idsAreOurs ? dialect : undefined);
  const text = splitText(deltas, opening, replyIds.evidence, finishReason, dialect.think);
  const ids = replyIds.split(text);
  const between = (first: number | undefined, last: number): Pick<ReplyPart, 'startMs' | 'endMs'> =>
    first === undefined ? {} : { startMs: deltas[first]?.atMs, endMs: deltas[last]?.atMs };
  const counted = (reported: number | undefined, ...texts: string[]): Pick<ReplyPart, 'tokens' | 'countMethod'> =>
    reported === undefined
      ? { tokens: dialect.tokenizer.count(texts.join('')), countMethod: 'estimated' }
      : { tokens: reported, countMethod: 'reported' };

  // The server's count of thinking also covers thinking that it was asked to hide, and an answer that it misfiled.
  const wasMisfiled = !text.thinking && deltas.some(({ reasoning }) => reasoning);
  const reportedThinking = wasMisfiled ? 0 : usage?.completion_tokens_details?.reasoning_tokens || undefined;
  const calls = [...toolCalls.values()].map(
    ({ function: call }) => `<tool_call>\n{"name": "${call.name}", "arguments": ${call.arguments}}\n</tool_call>`,
  );
  const last = deltas.length - 1;
  return {
    thinking: {
      text: text.thinking,
      ids: ids?.thinking,
      ...counted(ids?.thinking.length ?? reportedThinking, text.thinking),
      ...between(text.thinking ? 0 : undefined, text.answerDelta ?? last),
    },
    answer: {
      text: text.answer,
      ids: ids?.answer,
      ...counted(ids?.answer.length, text.answer, ...calls),
      ...between(text.answerDelta, last),
    },
    idsAreOurs,
    pastThinking: text.answerDelta !== undefined || replyIds.endMarker !== undefined,
  };
}
