import type { Dialect } from './dialect';
import type { Transcript } from './transcript';

const TOKENS_AROUND = 5;

/** Where two prompts first differ, with a few tokens either side. */
export interface PromptDifference {
  index: number;
  /** The index of the first token shown. */
  from: number;
  ours: number[];
  theirs: number[];
}

export interface PromptCheck {
  verdict: 'ids_match' | 'count_match' | 'mismatch' | 'unchecked';
  serverTokens?: number;
  difference?: PromptDifference;
  /** The server tokenizes with another vocabulary, so it serves another model. */
  otherVocabulary?: boolean;
}

/** Whether the server saw the prompt that we counted, by the strongest proof that it gave. */
export function checkPrompt(
  ours: Uint32Array,
  { promptIds: theirs, usage }: Transcript,
  dialect: Dialect,
): PromptCheck {
  if (!theirs) {
    const serverTokens = usage?.prompt_tokens;
    if (serverTokens === undefined) return { verdict: 'unchecked' };
    return { verdict: serverTokens === ours.length ? 'count_match' : 'mismatch', serverTokens };
  }
  let index = 0;
  while (index < ours.length && ours[index] === theirs[index]) index++;
  if (index === ours.length && index === theirs.length) return { verdict: 'ids_match', serverTokens: theirs.length };
  const [from, to] = [Math.max(0, index - TOKENS_AROUND), index + TOKENS_AROUND + 1];
  return {
    verdict: 'mismatch',
    serverTokens: theirs.length,
    difference: { index, from, ours: [...ours.subarray(from, to)], theirs: theirs.slice(from, to) },
    otherVocabulary: !dialect.couldHaveMade(theirs),
  };
}
