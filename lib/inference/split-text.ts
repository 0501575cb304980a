// Parts a reply's text into thinking and answer, whichever way the server delivered it.
import type { ThinkMarkers } from '../case/models';
import type { Delta } from './transcript';

/** How the prompt left thinking: begun by the template, ruled out, or for the model to begin. */
export type Opening = 'open' | 'closed' | 'free';

/** What the token ids say, when the server sent ours. They outrank its parser, which has known faults. */
export interface IdEvidence {
  thinks: boolean;
  /** No id is missing, so the absence of a marker means something. */
  isComplete: boolean;
  /** The delta that holds the `</think>` token. */
  closeDelta?: number;
}

export interface TextSplit {
  thinking: string;
  answer: string;
  /** The first delta that belongs to the answer; undefined while there is none. */
  answerDelta?: number;
}

export function splitText(
  deltas: Delta[],
  opening: Opening,
  ids: IdEvidence | undefined,
  finishReason: string | undefined,
  think: ThinkMarkers,
): TextSplit {
  const reasoning = deltas.map((delta) => delta.reasoning).join('');
  const content = deltas.map((delta) => delta.content).join('');
  const firstFrom = (offset: number): number | undefined => {
    let length = 0;
    const index = deltas.findIndex((delta) => (length += delta.content.length) > offset || delta.callsTool);
    return index < 0 ? undefined : index;
  };

  if (reasoning) {
    const answerDelta = firstFrom(0);
    // A parser that waits for `</think>` files a whole plain answer as reasoning.
    const neverThought =
      opening === 'closed' ? !ids?.thinks : finishReason === 'stop' && ids?.isComplete && !ids.thinks;
    if (neverThought && answerDelta === undefined) return { thinking: '', answer: reasoning, answerDelta: 0 };
    return { thinking: reasoning, answer: content, answerDelta };
  }

  const lead = content.trimStart().startsWith(think.open) ? content.indexOf(think.open) + think.open.length : undefined;
  const thinks =
    lead !== undefined ||
    opening === 'open' ||
    ids?.thinks ||
    (opening === 'free' && content.includes(`\n${think.close}`));
  if (!thinks) {
    const mayBeTag =
      !finishReason && think.open.startsWith(content.trimStart()) && !deltas.some((delta) => delta.callsTool);
    return mayBeTag ? { thinking: '', answer: '' } : { thinking: '', answer: content, answerDelta: firstFrom(0) };
  }

  const start = lead ?? 0;
  const close = findClose(deltas, content, start, ids, think.close);
  if (close)
    return {
      thinking: content.slice(start, close.at),
      answer: content.slice(close.end),
      answerDelta: firstFrom(close.end),
    };
  if (lead === undefined && !ids && finishReason === 'stop')
    return { thinking: '', answer: content, answerDelta: firstFrom(0) };
  const thinking = content.slice(start);
  return {
    thinking: finishReason ? thinking : withoutPartialClose(thinking, think.close),
    answer: '',
    answerDelta: firstFrom(content.length),
  };
}

function findClose(
  deltas: Delta[],
  content: string,
  start: number,
  ids: IdEvidence | undefined,
  close: string,
): { at: number; end: number } | undefined {
  if (ids?.closeDelta === undefined) {
    // A tool call ends thinking too, and is part of the answer.
    const tag = content.indexOf(close, start);
    const call = content.indexOf('<tool_call>', start);
    if (tag >= 0) return { at: tag, end: tag + close.length };
    return call < 0 ? undefined : { at: call, end: call };
  }
  // Text can lag behind its ids but not lead them, so an earlier "</think>" was spelled with ordinary tokens.
  const reached = deltas.slice(0, ids.closeDelta).reduce((length, delta) => length + delta.content.length, 0);
  const tag = content.indexOf(close, Math.max(start, reached - close.length + 1));
  return tag < 0 ? { at: reached, end: reached } : { at: tag, end: tag + close.length };
}

function withoutPartialClose(text: string, close: string): string {
  const open = text.lastIndexOf(close[0]!);
  return open >= 0 && close.startsWith(text.slice(open)) ? text.slice(0, open) : text;
}
